#include "layouts.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>
#include <hwy/targets.h>
#include <tbb/cache_aligned_allocator.h>

#include <firenet/certificate.hpp>
#include <firenet/registry.hpp>

#include "space/random.hpp"

namespace firenet::bench {
namespace {

using Answers = std::vector<std::uint8_t, tbb::cache_aligned_allocator<std::uint8_t>>;
using Timing = void (*)(benchmark::State&, const Solver&, Shape);

// What a sweep hands a solver in one call.
constexpr std::uint64_t kLongestCall = 1 << 16;
constexpr std::uint64_t kLoneLayouts = 1 << 20;
constexpr std::uint64_t kSeed = 2026;

std::size_t longest_call(Shape shape) { return std::min(kLongestCall - 1, last_index(shape)) + 1; }

// A solver that takes layouts one by one gets shorter calls, so that it too sees many parts of the
// space in the time that it has.
std::size_t call_length(const Solver& solver, Shape shape) {
  const auto entry = std::ranges::find(registry(), &solver, &RegistryEntry::solver);
  const bool is_table = solver.limits().only_shape.has_value();
  const bool is_tuned = entry != registry().end() && entry->sweep_cells == kMaxLayoutCells;
  if (is_table || is_tuned) return longest_call(shape);
  const bool is_exponential = solver.limits().cells < kMaxLayoutCells;
  return std::min<std::size_t>(is_exponential ? 16 : 1024, longest_call(shape));
}

// Times call(0), call(1) and so on. The first few are made once before, to check them and to build
// any table that the solver needs.
template <class Call>
void time_calls(benchmark::State& state, const Solver& solver, std::int64_t layouts, Call call,
                const std::function<bool()>& last_call_is_right) {
  for (std::uint64_t number = 0; number < 8; ++number) {
    call(number);
    if (!last_call_is_right()) return reject(state, solver.name());
  }
  for (std::uint64_t number = 0; [[maybe_unused]] const auto iteration : state) call(number++);
  if (!last_call_is_right()) return reject(state, solver.name());
  state.SetItemsProcessed(state.iterations() * layouts);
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
  Answers answers(call_length(solver, shape));
  std::uint64_t first = 0;
  const auto call = [&](std::uint64_t number) {
    first = random_word(kSeed, number) & last_index(shape) & ~(answers.size() - 1);
    solver.solve_run(Layout(shape, first), answers);
  };
  time_calls(state, solver, std::ssize(answers), call,
             [&] { return are_right(shape, answers, [&](std::size_t i) { return first + i; }); });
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
  Answers answers(call_length(solver, shape));
  std::span<const std::uint64_t> part;
  const auto call = [&](std::uint64_t number) {
    part = std::span(indices).subspan(number * answers.size() % kLoneLayouts, answers.size());
    solver.solve_each(shape, part, answers);
  };
  time_calls(state, solver, std::ssize(answers), call,
             [&] { return are_right(shape, answers, [&](std::size_t i) { return part[i]; }); });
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
