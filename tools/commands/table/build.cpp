#include <unistd.h>

#include <fmt/format.h>

#include "base/text/numbers.hpp"
#include "boards/formats/draw.hpp"
#include "commands/table/compress.hpp"
#include "commands/table/entries.hpp"
#include "commands/table/table.hpp"
#include "commands/table/table_file.hpp"
#include "commands/table/values.hpp"

namespace firenet {
namespace {

const Option kCompact =
    flag("--compact", "Make a far smaller table, which takes several reads for a look-up");
const Option kTableHoles = flag("--with-holes", "Take the boards with holes too");
const auto kTableMeasure =
    text({"--measure", "M", "Hold this measure (default: answer)", Role::measures});

// Past these, no spreadsheet and no compiler has a use for the file.
constexpr double kLargestCsv = 4.0 * (1 << 30);
constexpr double kLargestSource = 128.0 * (1 << 20);
// Of entries in a source file. gcc takes about 130 bytes of memory for each number.
constexpr std::uint64_t kPayloadWorthAWarning = 8 << 20;

bool is_source(TableFormat format) { return format == TableFormat::c || format == TableFormat::js; }

[[noreturn]] void refuse(const TableRequest& request, double bytes, std::string_view reason) {
  const bool is_smallest = request.compact && request.format != TableFormat::csv;
  throw limit_error(
      "this {} table would take {}, {}{}", to_string(request.shape), format_bytes(bytes), reason,
      is_smallest
          ? ""
          : message("; <compact>, as bin, c or js, holds the same values in a smaller file"));
}

// A table that is not written as bin needs a draft for a while, beside it unless that is a pipe.
void require_fit(const TableRequest& request, const TableHeader& header, const OutputFile& stored,
                 bool is_beside_output) {
  const double exported = export_bytes(header, request.format);
  const double limit = is_source(request.format) ? kLargestSource : kLargestCsv;
  if (exported > limit && (is_source(request.format) || request.format == TableFormat::csv))
    refuse(request, exported,
           fmt::format("and the limit of this format is {}", format_bytes(limit)));
  const double bytes = static_cast<double>(header.file_bytes()) + (is_beside_output ? exported : 0);
  const auto free = static_cast<double>(stored.free_space());
  if (bytes > free)
    refuse(request, bytes, fmt::format("and the disk has {} free", format_bytes(free)));
}

void warn_of_large_source(const TableRequest& request, const TableHeader& header,
                          const Remarks& remarks) {
  if (!is_source(request.format) || header.payload_bytes() < kPayloadWorthAWarning) return;
  remarks(warning(
      "this source file will have about {}, and {}{}",
      format_bytes(export_bytes(header, request.format)),
      request.format == TableFormat::c ? "may need gigabytes of memory to compile"
                                       : "be slow to load",
      request.compact ? "" : message("; <compact> holds the same values in a smaller one")));
}

// The header of the file. A flat one is known before any board is measured, but for its range.
TableHeader header_for(const TableRequest& request, const TableContents& contents,
                       const std::optional<CompactTable>& compact) {
  if (!request.compact) {
    if (contents.last_index() < kMostEntries) return flat_header(contents);
    refuse(request, static_cast<double>(contents.last_index()), "and no disk has that");
  }
  if (!compact) return {contents, true};
  TableHeader header = compact->header;
  if (header.version() == 1) {
    header.entry_bits = 32;
    header.gain_bits = 8;
  }
  return header;
}

std::string require_right(const AnswerCheck& check) {
  if (check.proof && !check.proof->ok()) {
    const auto& [board, expected, actual] = *check.proof->difference;
    throw CheckError("no table was written: its proof fails on " +
                     mismatch_line(board, expected, actual));
  }
  for (const SolverResult& solver : check.job.spaces[0].solvers) {
    if (solver.mismatches == 0) continue;
    const auto& [board, expected, actual] = solver.counterexamples.front();
    throw CheckError(fmt::format("no table was written: {} gives {} for {}, whose answer is {}",
                                 solver.name, actual, on_one_line(board), expected));
  }
  return describe(check);
}

std::string require_right(const ValueCheck& check) {
  if (check.ok()) return describe(check);
  throw CheckError(fmt::format("no table was written: {}; a measure must depend on the board alone",
                               describe_mismatch(check)));
}

void copy_file(const std::string& path, OutputFile& output) {
  const File file = File::open_for_reading(path);
  std::vector<char> buffer(1 << 20);
  while (const std::size_t size = file.read_some(buffer)) output.write({buffer.data(), size});
}

}  // namespace

Options table_options() { return {&kTableHoles, &kTableMeasure, &kCompact}; }

TableRequest table_request(Shape shape, const Arguments& arguments, const std::vector<Measure>& own,
                           const std::string& format) {
  const auto number = std::ranges::find(kTableFormats, format) - kTableFormats.begin();
  return {.shape = shape,
          .compact = arguments.has(kCompact),
          .with_holes = arguments.has(kTableHoles),
          .measure = &find_measure(arguments.get(kTableMeasure).value_or("answer"), own),
          .format = static_cast<TableFormat>(number)};
}

std::string build_table(const TableRequest& request, const std::string& path,
                        const Context& context) {
  const Measure& measure = *request.measure;
  if (request.compact && request.format == TableFormat::npy)
    throw InputError("npy holds flat tables only; write a compact one as bin, c or js");
  TableContents contents{request.shape, Radix(request.with_holes)};
  if (request.shape.cells() > contents.radix.most_cells()) {
    throw limit_error("{} has {} cells, and a table takes up to {}, or {} with holes",
                      to_string(request.shape), request.shape.cells(), kMaxLayoutCells,
                      kMaxCellsWithHoles);
  }
  std::optional<CompactTable> compact;
  if (request.compact && measure.is_builtin("guards") &&
      can_prove_guards(request.shape, contents.radix)) {
    contents.measure = measure.name;  // Its values have the range of the answers.
    if (request.shape.cols() == 6) contents.step_cells = 3;  // Half rows halve the table.
    compact = compress_guards(contents, context);
  } else if (!measure.is_builtin("answer")) {
    contents = try_measure(request.shape, contents.radix, measure, context);
  } else if (request.compact) {
    compact.emplace(contents, build_transitions(request.shape.narrow_side(), contents.radix));
  } else {
    request.solver->require(request.shape);
  }
  TableHeader header = header_for(request, contents, compact);

  // The check reads a bin file back. Where the output is not one, a draft is made and never named.
  OutputFile output(path);
  std::optional<OutputFile> draft;
  if (output.is_direct()) {
    draft.emplace(std::filesystem::temp_directory_path() / fmt::format("firenet-{}", getpid()));
  } else if (request.format != TableFormat::bin) {
    draft.emplace(fmt::format("{}.{}.draft", path, getpid()));
  }
  OutputFile& stored = draft ? *draft : output;
  require_fit(request, header, stored, draft && !output.is_direct());
  if (!contents.are_answers() && !compact) {
    compact = compress(contents, measure, context);
    header = header_for(request, compact->header, compact);
    require_fit(request, header, stored, draft && !output.is_direct());
  }
  warn_of_large_source(request, header, context.remarks);

  const auto make_block = [&](std::uint64_t block) {
    return compact ? compact->block(header, block) : solve_block(header, *request.solver, block);
  };
  write_table(stored, header, make_block, context);
  compact.reset();
  const std::string stored_path = fmt::format("/proc/self/fd/{}", stored.file().descriptor());
  const Table table(stored_path);
  file_of(table).check_every_block(no_progress);
  std::string covered = header.are_answers() ? require_right(check_answers(table, context))
                                             : require_right(check_values(table, measure, context));

  if (request.format != TableFormat::bin)
    export_table(table, request.format, output, context.progress);
  if (request.format == TableFormat::bin && draft) copy_file(stored_path, output);
  output.commit();
  return covered;
}

}  // namespace firenet
