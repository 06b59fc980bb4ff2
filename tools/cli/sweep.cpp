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

// Puts the shard's number in place of each {shard} in the value of a file option.
void number_file(Arguments& arguments, const std::string& option,
                 const std::optional<Shard>& shard) {
  constexpr std::string_view kMark = "{shard}";
  std::string path = arguments.text(option).value_or("-");
  if (path.empty()) throw InputError(fmt::format("{} needs the name of a file", option));
  if (path.find(kMark) == std::string::npos) {
    if (path == "-" || !shard || shard->count == 1 || arguments.text("--shard") != "auto") return;
    throw InputError(
        fmt::format("all {} shards would write {}; put {} in the name", shard->count, path, kMark));
  }
  if (!shard) throw InputError(fmt::format("{} in {} needs --shard", kMark, option));
  for (std::size_t at = 0; (at = path.find(kMark, at)) != std::string::npos;) {
    path.replace(at, kMark.size(), std::to_string(shard->index));
  }
  arguments.set(option, {path});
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

ExitCode run(Arguments arguments) {
  SweepRequest request;
  request.options = {arguments.threads(), arguments.sample()};
  if (const auto names = arguments.text("--solvers")) request.solvers = find_solvers(*names);
  if (const auto shard = arguments.text("--shard")) request.shard = parse_shard(*shard);
  for (const char* option : {"--output", "--checkpoint"})
    number_file(arguments, option, request.shard);
  for (const char* other : {"--checkpoint", "--table"}) arguments.require_apart("--output", other);
  request.checkpoint = arguments.text("--checkpoint");
  std::unique_ptr<Table> table;
  if (const auto path = arguments.text("--table")) table = std::make_unique<Table>(*path);
  request.table = table.get();
  const bool takes_table_shape = table && !arguments.has("SHAPE");
  request.shapes = takes_table_shape ? std::vector{table->shape()} : arguments.shapes();

  OutputFile output(arguments.output());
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
