// How a sweep scales, and what share of its time is its own: comparing, counting and waiting.
#include "base/system/threads.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <firenet/registry.hpp>

#include "base/system/progress.hpp"
#include "bench/suites/suites.hpp"
#include "commands/sweep/sweep.hpp"

namespace firenet::bench {
namespace {

void time_sweep(benchmark::State& state, std::uint64_t layouts, int threads) {
  const Space space(Shape(6, 6));
  const std::vector<ChosenSolver> solvers = {{&find_solver("automaton")},
                                             {&find_solver("bitsliced")}};
  const Shard shard{space.size() / layouts / 3, space.size() / layouts};
  double in_solvers = 0;
  const Stopwatch watch;
  for ([[maybe_unused]] const auto iteration : state) {
    Sweep sweep({space, solvers, {}, SweepRequest::Adds::nothing, {shard}}, {});
    sweep.run({threads});
    const SweepJob& job = sweep.job();
    if (!job.ok()) return reject(state, "sweep");
    for (const SolverResult& solver : job.spaces[0].solvers) in_solvers += solver.seconds;
  }
  state.counters["own_share"] = 1 - in_solvers / (watch.seconds() * threads);
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(layouts));
}

}  // namespace

void add_threads_suite(Scale scale) {
  const int bits = scale == Scale::full ? 30 : scale == Scale::quick ? 28 : 18;
  const int cores = std::max(2, thread_count(0));
  for (int doubled = 1; doubled < 2 * cores; doubled *= 2) {
    const int threads = std::min(doubled, cores);
    add(fmt::format("threads/sweep-6x6/{}", threads),
        [=](benchmark::State& state) { time_sweep(state, std::uint64_t{1} << bits, threads); });
  }
}

}  // namespace firenet::bench
