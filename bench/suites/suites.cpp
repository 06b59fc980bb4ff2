#include "bench/suites/suites.hpp"

#include <algorithm>

#include <hwy/targets.h>

#include <firenet/registry.hpp>

#include "bench/peers/peers.hpp"

namespace firenet::bench {
namespace {

// With more, some boards could come again.
constexpr int kMostRepetitions = 7;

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

Boards boards_of(const Space& space, bool is_one_at_a_time) {
  const BoardSets::Options options = {.repetitions = kMostRepetitions,
                                      .is_one_at_a_time = is_one_at_a_time};
  return lazy([=] { return std::make_shared<const BoardSets>(space, options); });
}

void add_timing(const std::string& name, const Boards& boards, const Solver& solver) {
  add_timing(name, boards, [&solver] { return ChosenSolver{&solver}; });
}

void add_timing(const std::string& name, const Boards& boards,
                const std::function<ChosenSolver()>& solver, const std::function<bool()>& prepare,
                std::optional<int> repetitions) {
  const auto timing = lazy([=] { return Timing(boards(), solver()); });
  const auto body = [=, done = std::make_shared<int>()](benchmark::State& state) {
    if (!prepare()) return state.SkipWithError("too slow");
    const BoardSets::Slices slices = boards()->repetition((*done)++);
    double seconds = 0;
    if (timing().checked().mismatches == 0) seconds = timing().time(slices);
    hwy::SetSupportedTargetsForTest(0);
    timing().check(slices, right_answers(slices));
    if (timing().checked().mismatches != 0) return reject(state, name.substr(name.rfind('/') + 1));

    // An iteration is one board.
    const auto count = static_cast<std::int64_t>(boards_in(slices));
    while (state.KeepRunningBatch(count))
      state.SetIterationTime(seconds * static_cast<double>(count));
    state.SetItemsProcessed(count);
    state.SetLabel(boards()->description() + (boards()->are_repeated() ? ", repeated" : ""));
  };
  auto* added = benchmark::RegisterBenchmark(name.c_str(), body)->UseManualTime()->Iterations(1);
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
