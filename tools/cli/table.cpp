#include <fmt/format.h>

#include <firenet/error.hpp>
#include <firenet/registry.hpp>

#include "cli/command.hpp"
#include "cli/terminal.hpp"
#include "io/json.hpp"
#include "io/numbers.hpp"
#include "sweep/reference.hpp"
#include "table/build.hpp"
#include "table/report.hpp"
#include "table/table_file.hpp"

namespace firenet::cli {
namespace {

const Operand kTableOperand = {
    .name = "FILE", .help = "A table in the bin format", .required = true};

ExitCode build(const Arguments& arguments) {
  arguments.exclude("--compact", {"--solver"});
  if (!arguments.has("--output")) throw InputError("table build needs -o FILE");
  const Solver& solver = find_solver(arguments.text("--solver").value_or("automaton"));
  if (!is_exact(solver)) {
    throw InputError(
        fmt::format("{} is flawed on purpose, and a table needs an exact solver", solver.name()));
  }
  const std::map<std::string, TableFormat> formats = {{"bin", TableFormat::bin},
                                                      {"csv", TableFormat::csv},
                                                      {"npy", TableFormat::npy},
                                                      {"c", TableFormat::c}};
  const TableRequest request{parse_shape(arguments.text("SHAPE").value()),
                             arguments.has("--compact") ? nullptr : &solver,
                             formats.at(arguments.format("bin")), arguments.threads()};
  ProgressBar bar("layouts");
  const TableCheck check = build_table(request, arguments.output(), bar.stages());
  bar.wipe();
  remark(fmt::format("note: wrote {}, with {}",
                     arguments.output() == "-" ? "the table" : arguments.output(),
                     describe(check)));
  const std::string ending = std::filesystem::path(arguments.output()).extension();
  if (!arguments.has("--format") && (ending == ".csv" || ending == ".npy" || ending == ".h")) {
    remark("note: despite its name it is in the bin format; choose another with --format");
  }
  return kSuccess;
}

ExitCode lookup(const Arguments& arguments) {
  const Table table(arguments.text("FILE").value());
  const std::string what = fmt::format("an index of {}", to_string(table.shape()));
  std::vector<std::uint64_t> indices;
  for (const std::string& text : arguments.all("INDEX")) {
    indices.push_back(parse_integer(text, what, 0, last_index(table.shape())));
  }
  std::vector<std::uint8_t> answers(indices.size());
  table.solve_each(table.shape(), indices, answers);
  std::string text;
  for (std::size_t i = 0; i < indices.size(); ++i) {
    text += arguments.format() == "json"
                ? fmt::format(R"({{"index": "{}", "answer": {}}})", indices[i], answers[i])
                : std::to_string(answers[i]);
    text += '\n';
  }
  print(arguments.output(), text);
  return kSuccess;
}

ExitCode info(const Arguments& arguments) {
  const Table table(arguments.text("FILE").value());
  print(arguments.output(), arguments.format() == "json" ? info_json(table) : info_text(table));
  return kSuccess;
}

ExitCode verify(const Arguments& arguments) {
  const bool as_json = arguments.format() == "json";
  const int threads = arguments.threads();
  OutputFile output(arguments.output());
  try {
    const Table table(arguments.text("FILE").value());
    file_of(table).check_every_block(ProgressBar("blocks").start("checksums"));
    const TableCheck check = check_answers(table, threads, ProgressBar("layouts").start("answers"));
    output.write(as_json ? to_json(check) : to_text(check));
    output.commit();
    return check.report.ok() ? kSuccess : kCheckFailed;
  } catch (const DamageError& error) {
    if (as_json) {
      output.write(
          to_text(Json{{"version", kJsonVersion}, {"ok", false}, {"damage", error.what()}}));
      output.commit();
    }
    throw CheckError(error.what());
  }
}

Command build_command() {
  return {.name = "build",
          .summary = "Write the table of a shape, after checking it with another solver",
          .operands = {{.name = "SHAPE", .help = kShapeHelp, .required = true}},
          .options = {{"--output", "FILE", "Write to FILE, or with - to standard output"},
                      {"--compact", "", "Store the row automaton, not an entry for each layout"},
                      {"--solver", "NAME", "Fill it with this exact solver (default: automaton)"},
                      kThreadsOption},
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
          .subcommands = {
              build_command(),
              {.name = "lookup",
               .summary = "Print the answers of layouts, one a line",
               .operands = {kTableOperand,
                            {.name = "INDEX",
                             .help = "Bit row * cols + col is set for a wall",
                             .required = true,
                             .repeats = true}},
               .options = {kOutputOption},
               .formats = {"text", "json"},
               .examples = {"firenet table lookup 4x4.bin 0 770 65535"},
               .run = lookup},
              {.name = "verify",
               .summary = "Check a table's checksums, and its answers against another solver",
               .operands = {kTableOperand},
               .options = {kThreadsOption, kOutputOption},
               .formats = {"text", "json"},
               .examples = {"firenet table verify 4x4.bin"},
               .run = verify},
              {.name = "info",
               .summary = "Describe a table",
               .operands = {kTableOperand},
               .options = {kOutputOption},
               .formats = {"text", "json"},
               .examples = {"firenet table info 4x4.bin"},
               .run = info}}};
}

}  // namespace firenet::cli
