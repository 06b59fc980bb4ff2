#include <fmt/format.h>

#include <firenet/error.hpp>
#include <firenet/registry.hpp>

#include "cli/common_options.hpp"
#include "cli/terminal.hpp"
#include "formats/read/index_reader.hpp"
#include "table/build.hpp"
#include "table/report.hpp"
#include "table/table_file.hpp"
#include "text/json.hpp"
#include "text/numbers.hpp"

namespace firenet::cli {
namespace {

const auto kTableFile = text({.name = "FILE",
                              .value = "",
                              .help = "A table in the bin format",
                              .role = Role::input_file,
                              .required = true});
const Option kIndices = {
    .name = "INDEX",
    .value = "",
    .help = "Bit row * cols + col is set for a wall (default: from standard input)",
    .repeats = true};
const Option kCompact = flag("--compact", "Store the row automaton, not an entry for each layout");
const auto kFillingSolver =
    text({"--solver", "NAME", "Fill it with this exact solver (default: automaton)"});

ExitCode build(const Arguments& arguments) {
  arguments.exclude(kCompact, {&kFillingSolver});
  if (!arguments.has(kOutput))
    throw InputError("table build needs -o FILE, or -o - for standard output");
  const Solver& solver = find_solver(arguments.get(kFillingSolver).value_or("automaton"));
  if (!is_exact_builtin(solver.name()))
    throw input_error("{} is flawed on purpose, and a table needs an exact solver", solver.name());
  const std::map<std::string, TableFormat> formats = {{"bin", TableFormat::bin},
                                                      {"csv", TableFormat::csv},
                                                      {"npy", TableFormat::npy},
                                                      {"c", TableFormat::c}};
  const TableRequest request{arguments.get(kRequiredShape).value(),
                             arguments.has(kCompact) ? nullptr : &solver,
                             formats.at(format_of(arguments)), threads_of(arguments)};
  const TableCheck check = build_table(request, output_of(arguments), progress_bar());
  remark(note("wrote {}, with {}", output_of(arguments) == "-" ? "the table" : output_of(arguments),
              describe(check)));
  return kSuccess;
}

void write_answers(const Table& table, const std::vector<std::string>& words, const Message& what,
                   bool as_json, OutputFile& output) {
  std::vector<std::uint64_t> indices;
  for (const std::string& word : words)
    indices.push_back(parse_integer(word, what, 0, last_index(table.shape())));
  std::vector<std::uint8_t> answers(indices.size());
  table.solve_each(table.shape(), indices, answers);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    output.write(
        as_json ? fmt::format("{{\"index\": \"{}\", \"answer\": {}}}\n", indices[i], answers[i])
                : fmt::format("{}\n", answers[i]));
  }
}

ExitCode lookup(const Arguments& arguments) {
  const Table table(arguments.get(kTableFile).value());
  const bool as_json = format_of(arguments) == "json";
  const Message what = "an index of " + to_string(table.shape());
  OutputFile output(output_of(arguments));
  if (arguments.has(kIndices) && arguments.texts(kIndices) != std::vector<std::string>{"-"}) {
    write_answers(table, arguments.texts(kIndices), what, as_json, output);
  } else {
    try {
      for_each_line_of_indices(
          "-", remark, [&] { output.flush(); },
          [&](const auto& words) { write_answers(table, words, what, as_json, output); });
    } catch (const Error&) {
      output.flush();  // The lines before a fault keep their answers.
      throw;
    }
  }
  output.commit();
  return kSuccess;
}

ExitCode info(const Arguments& arguments) {
  const Table table(arguments.get(kTableFile).value());
  print(output_of(arguments), format_of(arguments) == "json" ? info_json(table) : info_text(table));
  return kSuccess;
}

ExitCode verify(const Arguments& arguments) {
  const bool as_json = format_of(arguments) == "json";
  const int threads = threads_of(arguments);
  OutputFile output(output_of(arguments));
  try {
    const Table table(arguments.get(kTableFile).value());
    file_of(table).check_every_block(progress_bar());
    const TableCheck check = check_answers(table, threads, progress_bar());
    print_report(output, check, format_of(arguments));
    return check.ok() ? kSuccess : kCheckFailed;
  } catch (const DamageError& error) {
    if (as_json) {
      print(output,
            to_text(Json{{"version", kJsonVersion}, {"ok", false}, {"damage", error.what()}}));
    }
    throw CheckError(error.what());
  }
}

Command build_command() {
  return {.name = "build",
          .summary = "Write the table of a shape, after checking it with another solver",
          .options = {&kRequiredShape, &kCompact, &kFillingSolver, &kThreads, &kOutput},
          .formats = {"bin", "csv", "npy", "c"},
          .examples = {"firenet table build 4 -o 4x4.bin",
                       "firenet table build 6 --compact --format c -o firenet_6x6.h"},
          .run = build};
}

}  // namespace

Command table_command() {
  return {.name = "table",
          .summary = "Build, read and verify lookup tables",
          .examples = {"firenet table build 4 -o 4x4.bin", "firenet table lookup 4x4.bin 770"},
          .subcommands = {build_command(),
                          {.name = "lookup",
                           .summary = "Print the answers of layouts, one a line",
                           .options = {&kTableFile, &kIndices, &kOutput},
                           .formats = {"text", "json"},
                           .examples = {"firenet table lookup 4x4.bin 0 770 65535"},
                           .run = lookup},
                          {.name = "verify",
                           .summary = "Check a table's checksums, and every one of its answers",
                           .options = {&kTableFile, &kThreads, &kOutput},
                           .formats = {"text", "json"},
                           .examples = {"firenet table verify 4x4.bin"},
                           .run = verify},
                          {.name = "info",
                           .summary = "Describe a table",
                           .options = {&kTableFile, &kOutput},
                           .formats = {"text", "json"},
                           .examples = {"firenet table info 4x4.bin"},
                           .run = info}}};
}

}  // namespace firenet::cli
