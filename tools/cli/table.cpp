#include "commands/table/table.hpp"

#include <fmt/format.h>

#include <firenet/error.hpp>
#include <firenet/formats.hpp>
#include <firenet/registry.hpp>

#include "base/text/json.hpp"
#include "base/text/numbers.hpp"
#include "boards/formats/answers.hpp"
#include "boards/formats/read/index_reader.hpp"
#include "cli/common_options.hpp"
#include "cli/measure_options.hpp"
#include "cli/terminal.hpp"
#include "commands/table/table_file.hpp"
#include "commands/table/values.hpp"

namespace firenet::cli {
namespace {

const auto kTableFile = text({.name = "FILE",
                              .value = "",
                              .help = "A table in the bin format",
                              .role = Role::input_file,
                              .required = true});
const Option kKeys = {
    .name = "INDEX|BOARD",
    .value = "",
    .help = "An index, or a board on one line such as ..X/.o. (default: from standard input)",
    .repeats = true};

ExitCode build(const Arguments& arguments) {
  if (!arguments.has(kOutput))
    throw InputError("table build needs -o FILE, or -o - for standard output");
  const std::vector<Measure> own = load_own_measures(arguments);
  const TableRequest request =
      table_request(arguments.get(kRequiredShape).value(), arguments, own, format_of(arguments));
  const std::string covered = build_table(request, output_of(arguments), context_of(arguments));
  remark(note("wrote {}, with {}", output_of(arguments) == "-" ? "the table" : output_of(arguments),
              covered));
  return kSuccess;
}

// As an export reads it: the rows need no / between them.
Board board_of_word(std::string word, Shape shape) {
  if (word.find_first_not_of(".Xx#o/@") != word.npos)  // read_board() explains an @.
    throw input_error("'{}' is no board: . is open, X, x or # a wall, and o a hole", word);
  const bool has_rows = word.find('/') != word.npos;
  if (!has_rows && std::ssize(word) == shape.cells()) {
    for (int row = shape.rows() - 1; row > 0; --row)
      word.insert(static_cast<std::size_t>(row) * shape.cols(), 1, '/');
  }
  return read_board(word);
}

void write_values(const Table& table, const std::vector<std::string>& words, const Message& what,
                  bool as_json, OutputFile& output) {
  const std::uint64_t last = file_of(table).header().last_index();
  std::vector<std::uint64_t> indices;
  for (const std::string& word : words) {
    indices.push_back(is_board_word(word)
                          ? indices_in(table, Batch(board_of_word(word, table.shape())))[0]
                          : parse_integer(word, what, 0, last));
  }
  std::vector<int> values(indices.size());
  table.lookup(indices, values);
  const std::string key = as_json ? json_string(file_of(table).header().column()) : "";
  for (std::size_t i = 0; i < indices.size(); ++i) {
    output.write(as_json
                     ? fmt::format("{{\"index\": \"{}\", {}: {}}}\n", indices[i], key, values[i])
                     : fmt::format("{}\n", values[i]));
  }
}

ExitCode lookup(const Arguments& arguments) {
  const Table table(arguments.get(kTableFile).value());
  const bool as_json = format_of(arguments) == "json";
  const Message what = fmt::format("an index of {}{}", to_string(table.shape()),
                                   table.has_holes() ? " with holes" : "");
  OutputFile output(output_of(arguments));
  if (arguments.has(kKeys) && arguments.texts(kKeys) != std::vector<std::string>{"-"}) {
    write_values(table, arguments.texts(kKeys), what, as_json, output);
  } else {
    try {
      for_each_line_of_indices(
          "-", table.shape().cells(), remark, [&] { output.flush(); },
          [&](const auto& words) { write_values(table, words, what, as_json, output); });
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
  const Context context = context_of(arguments);
  OutputFile output(output_of(arguments));
  try {
    const Table table(arguments.get(kTableFile).value());
    file_of(table).check_every_block(progress_bar());
    const std::vector<Measure> own = own_measures_for(arguments, table.measure());
    const auto report = [&](const auto& check) {
      print_report(output, check, format_of(arguments));
      return check.ok() ? kSuccess : kCheckFailed;
    };
    const TableHeader& header = file_of(table).header();
    if (header.are_answers()) return report(check_answers(table, context));
    const Measure& measure = measure_of(table, own);
    if (!has_proof_of_guards(header))
      try_measure(header.shape, header.radix, measure, {context.threads, context.progress});
    return report(check_values(table, measure, context));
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
          .summary = "Write the table of a shape, after checking every entry",
          .options =
              Options{&kRequiredShape} + table_options() +
              Options{&measure_plugin_flag(), &kPluginSeconds, &kPluginMemory, &kThreads, &kOutput},
          .formats = kTableFormats,
          .examples = {"firenet table build 4 -o 4x4.bin",
                       "firenet table build 4 --measure guards --compact -o guards.mjs",
                       "firenet table build 6 --with-holes --compact -o answers.h"},
          .run = build};
}

}  // namespace

Command table_command() {
  return {.name = "table",
          .summary = "Build, read and verify lookup tables",
          .examples = {"firenet table build 4 -o 4x4.bin", "firenet table lookup 4x4.bin 770"},
          .subcommands = {build_command(),
                          {.name = "lookup",
                           .summary = "Print the values of boards, one a line",
                           .options = {&kTableFile, &kKeys, &kOutput},
                           .formats = {"text", "json"},
                           .examples = {"firenet table lookup 4x4.bin 0 770 65535",
                                        "firenet table lookup 4x4.bin .X../..../XX../...."},
                           .run = lookup},
                          {.name = "verify",
                           .summary = "Check a table's checksums, and every one of its values",
                           .options = {&kTableFile, &measure_plugin_flag(), &kPluginSeconds,
                                       &kPluginMemory, &kThreads, &kOutput},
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
