// A benchmark is named SUITE/CASE/METHOD. Those of one case do the same work on the same input,
// and report it as items a second, so their rates can be compared.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <benchmark/benchmark.h>

#include "commands/bench/timing.hpp"

namespace firenet::bench {

// How large the inputs are: for a published figure, a first look, or a check that all works.
enum class Scale { full, quick, smoke };

void add_runs_suite(Scale scale);
void add_lone_suite(Scale scale);
void add_masks_suite(Scale scale);
void add_targets_suite(Scale scale);
void add_large_suite(Scale scale);
void add_threads_suite(Scale scale);
void add_tables_suite(Scale scale);
void add_census_suite(Scale scale);
void add_surveys_suite(Scale scale);
void add_parsing_suite(Scale scale);

// Every registered solver, and then the peers that were found when this was built.
std::vector<const Solver*> solvers_and_peers();

Space lone_layouts(Shape shape);

// Registers a benchmark, timed by the wall clock. `repetitions` overrides the command line's.
void add(const std::string& name, std::function<void(benchmark::State&)> body,
         std::optional<int> repetitions = std::nullopt);

// The boards of a case, which are made when first needed.
using Boards = std::function<std::shared_ptr<const BoardSets>()>;
Boards boards_of(const Space& space, bool is_one_at_a_time = false);

// The same as add(), for a solver on boards. `prepare` runs before each repetition. It may force a
// vector target, or return false if the solver is too slow to be timed.
void add_timing(
    const std::string& name, const Boards& boards, const std::function<ChosenSolver()>& solver,
    const std::function<bool()>& prepare = [] { return true; },
    std::optional<int> repetitions = std::nullopt);
void add_timing(const std::string& name, const Boards& boards, const Solver& solver);

// Takes the time of a wrong answer out of the ranking. Unless the solver is flawed on purpose,
// the program then exits with 1.
void reject(benchmark::State& state, const std::string& solver);
bool any_rejected();

// A value that is made when first needed, so that running one suite does not prepare the others.
template <class Make>
auto lazy(Make make) {
  using Value = decltype(make());
  return [make, value = std::make_shared<std::optional<Value>>()]() -> Value& {
    if (!*value) value->emplace(make());
    return **value;
  };
}

}  // namespace firenet::bench
