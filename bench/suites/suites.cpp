#include "bench/suites/suites.hpp"

#include <algorithm>

#include <hwy/targets.h>

#include <firenet/registry.hpp>

#include "bench/peers/peers.hpp"

namespace firenet::bench {
namespace {

bool has_rejected = false;

}  // namespace

std::vector<const Solver*> solvers_and_peers() {
  std::vector<const Solver*> solvers;
  for (const RegistryEntry& entry : registry()) solvers.push_back(entry.solver);
  solvers.push_back(&baseline_solver());
#ifdef FIRENET_HAS_BTF
  solvers.push_back(&btf_solver());
#endif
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

Boards boards_of(const Space& space) {
  return lazy([=] { return std::make_shared<const BoardSets>(space); });
}

void add_timing(const std::string& name, const Boards& boards, const Solver& solver) {
  add_timing(name, boards, [&solver] { return ChosenSolver{&solver}; });
}

void add_timing(const std::string& name, const Boards& boards,
                const std::function<ChosenSolver()>& solver, const std::function<bool()>& prepare,
                std::optional<int> repetitions) {
  const auto timing = lazy([=] { return Timing(boards(), solver()); });
  const auto body = [=](benchmark::State& state) {
    if (!prepare()) {
      state.SkipWithError("too slow");
    } else if (timing().checked().mismatches != 0) {
      reject(state, name.substr(name.rfind('/') + 1));
    } else {
      timing().run(state);
    }
    hwy::SetSupportedTargetsForTest(0);
  };
  auto* added = benchmark::RegisterBenchmark(name.c_str(), body)->UseManualTime();
  if (repetitions) added->Repetitions(*repetitions);
}

void reject(benchmark::State& state, const std::string& solver) {
  state.SkipWithError("wrong answer");
  has_rejected |= std::ranges::none_of(registry(), [&](const RegistryEntry& entry) {
    return !entry.exact && entry.solver->name() == solver;
  });
}

bool any_rejected() { return has_rejected; }

}  // namespace firenet::bench
