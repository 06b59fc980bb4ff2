#include "layouts.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>
#include <hwy/targets.h>
#include <tbb/cache_aligned_allocator.h>

#include <firenet/certificate.hpp>
#include <firenet/registry.hpp>

#include "support/progress.hpp"
#include "support/random.hpp"

namespace firenet::bench {
namespace {

using Answers = std::vector<std::uint8_t, tbb::cache_aligned_allocator<std::uint8_t>>;
using Timing = void (*)(benchmark::State&, const Solver&, Shape);

// What a sweep hands a solver in one call.
constexpr std::uint64_t kLongestCall = 1 << 16;
constexpr std::uint64_t kLoneLayouts = 1 << 20;
constexpr std::uint64_t kSeed = 2026;

std::size_t longest_call(Shape shape) { return std::min(kLongestCall - 1, last_index(shape)) + 1; }

// A slow solver gets shorter calls, so that it too sees many parts of the space. This also builds
// any table that it needs before the timing starts.
std::size_t call_length(Shape shape, const std::function<void(std::size_t)>& call) {
  constexpr double kLongestSeconds = 0.0002;
  call(1);
  std::size_t length = std::min<std::size_t>(16, longest_call(shape));
  for (; length < longest_call(shape); length *= 2) {
    double fastest = kLongestSeconds * 2;
    for (int attempt = 0; attempt < 3; ++attempt) {
      const Stopwatch watch;
      call(length);
      fastest = std::min(fastest, watch.seconds());
    }
    if (fastest > kLongestSeconds) break;
  }
  return length;
}

void add_for_contenders(const std::string& suite, Shape shape, Timing time) {
  for (const Solver* solver : contenders()) {
    if (!solver->supports(shape)) continue;
    add(fmt::format("{}/{}/{}", suite, to_string(shape), solver->name()),
        [=](benchmark::State& state) { time(state, *solver, shape); });
  }
}

void add_for_targets(const std::string& kind, Timing time) {
  const Shape shape(6, 6);
  const std::string prefix = fmt::format("targets/{}-6x6/", kind);
  for (const char* name : {"automaton", "bitsliced"}) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      add(fmt::format("{}{} {}", prefix, name, hwy::TargetName(target)),
          [=](benchmark::State& state) {
            hwy::SetSupportedTargetsForTest(target);
            time(state, find_solver(name), shape);
            hwy::SetSupportedTargetsForTest(0);
          });
    }
  }
  if (const Solver* btf = btf_if_present()) {
    add(prefix + "btf", [=](benchmark::State& state) { time(state, *btf, shape); });
  }
}

std::vector<Shape> shapes_for(Scale scale) {
  if (scale == Scale::smoke) return {{4, 4}};
  if (scale == Scale::quick) return {{4, 4}, {6, 6}};
  return {{4, 4}, {5, 5}, {6, 6}, {7, 7}, {8, 8}, {4, 16}};
}

}  // namespace

bool are_right(Shape shape, std::span<const std::uint8_t> answers,
               const std::function<std::uint64_t(std::size_t)>& index_of) {
  const std::size_t stride = (answers.size() / 512) | 1;
  for (std::size_t i = 0; i < answers.size(); i += stride) {
    if (answers[i] != certify(Board(Layout(shape, index_of(i)))).answer()) return false;
  }
  return true;
}

void time_runs(benchmark::State& state, const Solver& solver, Shape shape) {
  Answers answers(longest_call(shape));
  const auto first_of = [&](std::uint64_t run, std::size_t length) {
    return random_word(kSeed, run) & last_index(shape) & ~(length - 1);
  };
  std::uint64_t run = 0;
  const auto call = [&](std::size_t length) {
    solver.solve_run(Layout(shape, first_of(++run, length)), {answers.data(), length});
  };
  const std::size_t length = call_length(shape, call);
  const auto last_call_is_right = [&] {
    return are_right(shape, {answers.data(), length},
                     [&](std::size_t i) { return first_of(run, length) + i; });
  };
  for (run = 0; run < 8;) {
    call(length);
    if (!last_call_is_right()) return reject(state, solver.name());
  }
  run = 0;
  for ([[maybe_unused]] const auto iteration : state) call(length);
  if (!last_call_is_right()) return reject(state, solver.name());
  state.SetItemsProcessed(static_cast<std::int64_t>(run * length));
}

void time_memset(benchmark::State& state, Shape shape) {
  Answers answers(longest_call(shape));
  for ([[maybe_unused]] const auto iteration : state) {
    std::memset(answers.data(), 1, answers.size());
    benchmark::DoNotOptimize(answers.data());
    benchmark::ClobberMemory();
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(answers));
}

void time_lone(benchmark::State& state, const Solver& solver, Shape shape) {
  // So many that neither a cache nor a branch predictor learns them.
  std::vector<std::uint64_t> indices(kLoneLayouts);
  for (std::uint64_t i = 0; std::uint64_t& index : indices)
    index = random_word(kSeed, i++) & last_index(shape);
  Answers answers(longest_call(shape));
  std::size_t first = 0;
  const auto call = [&](std::size_t length) {
    first = (first / length + 1) * length % kLoneLayouts;
    solver.solve_each(shape, {&indices[first], length}, {answers.data(), length});
  };
  const std::size_t length = call_length(shape, call);
  const auto last_call_is_right = [&] {
    return are_right(shape, {answers.data(), length},
                     [&](std::size_t i) { return indices[first + i]; });
  };
  for (int check = 0; check < 8; ++check) {
    call(length);
    if (!last_call_is_right()) return reject(state, solver.name());
  }
  first = 0;
  for ([[maybe_unused]] const auto iteration : state) call(length);
  if (!last_call_is_right()) return reject(state, solver.name());
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(length));
}

void add_runs_suite(Scale scale) {
  for (const Shape shape : shapes_for(scale)) {
    add_for_contenders("runs", shape, time_runs);
    add(fmt::format("runs/{}/memset", to_string(shape)),
        [=](benchmark::State& state) { time_memset(state, shape); });
  }
}

void add_lone_suite(Scale scale) {
  for (const Shape shape : shapes_for(scale)) add_for_contenders("lone", shape, time_lone);
}

void add_targets_suite(Scale /*scale*/) {
  add_for_targets("runs", time_runs);
  add_for_targets("lone", time_lone);
  add("targets/runs-6x6/memset", [](benchmark::State& state) { time_memset(state, Shape(6, 6)); });
}

}  // namespace firenet::bench
