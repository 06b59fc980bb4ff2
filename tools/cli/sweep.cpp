#include <memory>

#include <fmt/format.h>

#include <firenet/error.hpp>
#include <firenet/registry.hpp>
#include <firenet/table.hpp>

#include "cli/command.hpp"
#include "cli/report.hpp"
#include "cli/signals.hpp"
#include "cli/terminal.hpp"
#include "sweep/job.hpp"

namespace firenet::cli {
namespace {

std::vector<const Solver*> find_solvers(std::string_view names) {
  std::vector<const Solver*> solvers;
  for (std::size_t start = 0; start <= names.size();) {
    const std::size_t comma = std::min(names.find(',', start), names.size());
    solvers.push_back(&find_solver(names.substr(start, comma - start)));
    start = comma + 1;
  }
  return solvers;
}

// The value of a file option, with the shard's number in place of each {shard}.
std::optional<std::string> path_of(const Arguments& arguments, const std::string& option,
                                   const std::optional<Shard>& shard) {
  constexpr std::string_view kMark = "{shard}";
  std::optional<std::string> path = arguments.text(option);
  if (!path) return path;
  const bool has_mark = path->find(kMark) != std::string::npos;
  if (!shard) {
    if (has_mark) throw InputError(fmt::format("{} in {} needs --shard", kMark, option));
    return path;
  }
  if (!has_mark && *path != "-" && arguments.text("--shard") == "auto" && shard->count > 1) {
    throw InputError(fmt::format("all {} shards would write {}; put {} in the name", shard->count,
                                 *path, kMark));
  }
  for (std::size_t at = 0; (at = path->find(kMark, at)) != std::string::npos;) {
    path->replace(at, kMark.size(), std::to_string(shard->index));
  }
  return path;
}

void run_with_progress(SweepJob& job, const std::optional<std::string>& checkpoint) {
  const auto done = [&] { return static_cast<double>(job.report().layouts_done()); };
  ProgressBar bar("layouts");
  const Progress progress = bar.start("sweeping", done());
  if (checkpoint) defer_interrupts();
  try {
    job.run([&] {
      check_interrupt();
      progress(done(), static_cast<double>(job.report().layouts_in_all()));
    });
  } catch (const Interrupted&) {
    bar.wipe();
    remark(fmt::format("note: saved {}; the same command resumes", checkpoint.value_or("")));
    throw;
  }
}

ExitCode run(const Arguments& arguments) {
  SweepRequest request;
  request.options = {arguments.threads(), arguments.sample()};
  if (const auto names = arguments.text("--solvers")) request.solvers = find_solvers(*names);
  if (const auto shard = arguments.text("--shard")) request.shard = parse_shard(*shard);
  request.checkpoint = path_of(arguments, "--checkpoint", request.shard);
  std::unique_ptr<Table> table;
  if (const auto path = arguments.text("--table")) table = std::make_unique<Table>(*path);
  request.table = table.get();
  const bool takes_table_shape = table && !arguments.has("SHAPE");
  request.shapes = takes_table_shape ? std::vector{table->shape()} : arguments.shapes();

  arguments.require_apart("--output", "--checkpoint");
  OutputFile output(path_of(arguments, "--output", request.shard).value_or("-"));
  SweepJob job(request);
  for (const std::string& note : job.notes()) remark("note: " + note);
  run_with_progress(job, request.checkpoint);
  print_report(output, job.report(), arguments.format(request.shard ? "json" : "text"));
  return job.report().ok() ? kSuccess : kCheckFailed;
}

}  // namespace

Command sweep_command() {
  return {.name = "sweep",
          .summary = "Give every layout to several solvers, and compare their answers",
          .operands = {{"SHAPE", kShapeHelp + " (default: 4 --up-to)"}},
          .options = {kUpToOption,
                      {"--solvers", "A,B", "Compare these (default: all that suit the shape)"},
                      {"--table", "FILE", "Compare this table too; its shape is the default"},
                      {"--sample", "N", "Take N random layouts of each shape, up to 64 cells"},
                      kSeedOption,
                      {"--checkpoint", "FILE", "Save progress in FILE, and resume from it"},
                      {"--shard", "K/N|auto",
                       "Sweep part K of N, from 0, as JSON; {shard} in a name is K"},
                      kThreadsOption,
                      kOutputOption},
          .formats = {"text", "json", "csv"},
          .examples = {"firenet sweep 5 --solvers automaton,bitsliced",
                       "firenet sweep 4 --shard 0/2 -o 'part-{shard}.json'"},
          .run = run};
}

}  // namespace firenet::cli
