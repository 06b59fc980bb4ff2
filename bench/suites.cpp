#include "suites.hpp"

#include <algorithm>

#include <firenet/registry.hpp>

#include "peers/peers.hpp"

namespace firenet::bench {
namespace {

bool has_rejected = false;

}  // namespace

const Solver* btf_if_present() {
#ifdef FIRENET_HAS_BTF
  return &btf_solver();
#else
  return nullptr;
#endif
}

std::vector<const Solver*> contenders() {
  std::vector<const Solver*> solvers;
  for (const RegistryEntry& entry : registry()) solvers.push_back(entry.solver);
  if (btf_if_present() != nullptr) solvers.push_back(btf_if_present());
#ifdef FIRENET_HAS_IGRAPH
  solvers.push_back(&igraph_solver());
#endif
  return solvers;
}

void add(const std::string& name, std::function<void(benchmark::State&)> body,
         std::optional<int> repetitions) {
  auto* added = benchmark::RegisterBenchmark(name.c_str(), std::move(body));
  added->UseRealTime()->Unit(benchmark::kMicrosecond);
  if (repetitions) added->Repetitions(*repetitions);
}

void reject(benchmark::State& state, const std::string& contender) {
  state.SkipWithError("wrong answer");
  has_rejected |= std::ranges::none_of(registry(), [&](const RegistryEntry& entry) {
    return !entry.exact && entry.solver->name() == contender;
  });
}

bool any_rejected() { return has_rejected; }

}  // namespace firenet::bench
