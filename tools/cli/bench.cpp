#include "bench/race.hpp"
#include "cli/signals.hpp"
#include "cli/solver_options.hpp"
#include "cli/space_options.hpp"
#include "cli/terminal.hpp"

namespace firenet::cli {
namespace {

const auto kRepetitions = integer(
    {"--repetitions", "N", "Time each solver N times, in mixed order (default: 7)"}, 2, 1000);

// Without a space: the two ways in which layouts reach a solver.
std::vector<Space> bench_spaces(const Arguments& arguments, const SolverFiles& files) {
  const Shape shape = files.table ? files.table->shape() : Shape(6, 6);
  if (has_space(arguments)) return {space_of(arguments, {{shape}})};
  const Space lone(shape, {.sample = Sample{1 << 24}});
  if (shape.cells() > 52) return {lone};
  return {Space(shape), lone};
}

ExitCode run_bench(const Arguments& arguments) {
  OutputFile output(output_of(arguments));
  const auto repetitions = static_cast<int>(arguments.get(kRepetitions).value_or(7));
  const SolverFiles files(arguments, 1);
  const std::vector<ChosenSolver> named = named_solvers(arguments, files);
  std::vector<bench::Race> races;
  for (const Space& space : bench_spaces(arguments, files)) {
    std::vector<bench::TimedSolver> solvers;
    for (const auto& plugin : files.plugins) solvers.push_back(bench::timed_plugin(*plugin));
    if (files.table) solvers.push_back({files.solvers().back()});
    for (const ChosenSolver& solver :
         arguments.has(kSolvers) ? named : bench::exact_solvers_of(space)) {
      solvers.push_back({solver});
    }
    races.push_back({space, solvers});
  }
  const bench::Results results = bench::run_races(races, repetitions, progress_bar());
  print_report(output, results, format_of(arguments));
  if (format_of(arguments) != "text") {
    for (const std::string& line : wrong_solvers(results)) remark("warning: " + line);
  }
  return wrong_solvers(results).empty() ? kSuccess : kCheckFailed;
}

}  // namespace

Command bench_command() {
  return {.name = "bench",
          .summary = "Time solvers against each other on one thread; by default, on 6x6",
          .options = space_options() + problem_options() + Options{&kSolvers} + kPluginOptions +
                     Options{&kTable} + Options{&kRepetitions, &kOutput},
          .formats = {"text", "json", "csv", "svg"},
          .examples = {"firenet bench 5 --solvers automaton,bitsliced",
                       "firenet bench 200 --sample 20 --density 0.1 -o race.svg"},
          .run = run_bench,
          .follows_extension = true};
}

}  // namespace firenet::cli
