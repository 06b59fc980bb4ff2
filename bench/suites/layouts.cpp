// The two bulk calls: runs of consecutive layouts from all over the space, and random layouts.
#include <algorithm>
#include <cstring>

#include <fmt/format.h>
#include <hwy/targets.h>
#include <tbb/cache_aligned_allocator.h>

#include <firenet/registry.hpp>

#include "bench/peers/peers.hpp"
#include "bench/suites/suites.hpp"
#include "boards/space/random.hpp"

namespace firenet::bench {
namespace {

// A space cannot hold all 2^64 layouts, and the first 2^52 would have an open last row. So each
// block of 2^16 ranks is then a block of layouts whose high cells are random.
Space runs_of(Shape shape) {
  if (shape.cells() <= 52) return Space(shape);
  const auto make = [=](Range ranks, Batch& batch) {
    const std::uint64_t first =
        (random_word(0, ranks.begin >> 16) << 16 | (ranks.begin & 0xffff)) & last_index(shape);
    batch.reset(batch.workload(), {first, first + ranks.size()});
  };
  return joined({{.shape = shape, .ranks = std::uint64_t{1} << 48, .is_run = true, .make = make}},
                "all layouts of " + to_string(shape));
}

// Only writes the answers of a run.
void add_memset(const std::string& name) {
  add(name, [](benchmark::State& state) {
    std::vector<std::uint8_t, tbb::cache_aligned_allocator<std::uint8_t>> answers(1 << 16);
    while (state.KeepRunningBatch(std::ssize(answers))) {
      std::memset(answers.data(), 1, answers.size());
      benchmark::DoNotOptimize(answers.data());
      benchmark::ClobberMemory();
    }
    state.SetItemsProcessed(state.iterations());
  });
}

void add_for_solvers(const std::string& suite, Shape shape, const Space& space) {
  const Boards boards = boards_of(space);
  for (const Solver* solver : solvers_and_peers()) {
    // Of the two libraries, btf is by far the faster on small boards.
    if (!solver->supports(shape) || solver->name() == "igraph") continue;
    // The exponential and the flawed solvers would take hours.
    const auto entry = std::ranges::find(registry(), solver, &RegistryEntry::solver);
    if (entry != registry().end() && entry->sweep_cells <= 16 && shape.cells() > 16) continue;
    add_timing(fmt::format("{}/{}/{}", suite, to_string(shape), solver->name()), boards, *solver);
  }
}

void add_for_targets(const std::string& kind, const Space& space) {
  const std::string prefix = fmt::format("targets/{}-6x6/", kind);
  const Boards boards = boards_of(space);
  for (const std::string name : {"automaton", "profile-dp", "bitsliced"}) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      add_timing(
          fmt::format("{}{} {}", prefix, name, hwy::TargetName(target)), boards,
          [=] { return ChosenSolver{&find_solver(name)}; },
          [=] {
            hwy::SetSupportedTargetsForTest(target);
            return true;
          });
    }
  }
  add_timing(prefix + "baseline", boards, baseline_solver());
}

std::vector<Shape> shapes_for(Scale scale) {
  if (scale == Scale::smoke) return {{4, 4}};
  if (scale == Scale::quick) return {{4, 4}, {6, 6}};
  return {{4, 4}, {5, 5}, {6, 6}, {7, 7}, {8, 8}, {4, 16}};
}

}  // namespace

Space lone_layouts(Shape shape) { return Space(shape, {.sample = Sample{1 << 30, 2026}}); }

void add_runs_suite(Scale scale) {
  for (const Shape shape : shapes_for(scale)) add_for_solvers("runs", shape, runs_of(shape));
  add_memset("runs/6x6/memset");
}

void add_lone_suite(Scale scale) {
  for (const Shape shape : shapes_for(scale)) add_for_solvers("lone", shape, lone_layouts(shape));
}

void add_targets_suite(Scale /*scale*/) {
  add_for_targets("runs", runs_of(Shape(6, 6)));
  add_for_targets("lone", lone_layouts(Shape(6, 6)));
}

}  // namespace firenet::bench
