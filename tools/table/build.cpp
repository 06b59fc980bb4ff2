#include "table/build.hpp"

#include <cmath>
#include <optional>
#include <unistd.h>

#include <fmt/format.h>

#include "core/masks.hpp"
#include "formats/draw.hpp"
#include "system/message.hpp"
#include "table/export.hpp"
#include "table/table_file.hpp"
#include "table/write.hpp"
#include "text/numbers.hpp"

namespace firenet {
namespace {

// Past these, no spreadsheet and no compiler has a use for the file.
constexpr double kLargestCsv = 4.0 * (1 << 30);
constexpr double kLargestC = 128.0 * (1 << 20);

// About the size of the file in another format than bin.
double export_bytes(const TableRequest& request, double bin) {
  const double layouts = std::ldexp(1, request.shape.cells());
  if (request.format == TableFormat::csv) return layouts * (std::ceil(std::log10(layouts)) + 3);
  if (request.format == TableFormat::npy) return layouts;
  return request.format == TableFormat::c ? bin * (request.solver != nullptr ? 3.6 : 2) : bin;
}

[[noreturn]] void refuse(const TableRequest& request, double bytes, std::string_view reason) {
  const bool is_smallest = request.solver == nullptr && request.format != TableFormat::csv;
  throw limit_error(
      "this {} table would take {}, {}{}", to_string(request.shape), format_bytes(bytes), reason,
      is_smallest
          ? ""
          : message("; <compact>, as bin or c, answers the same layouts from a small file"));
}

void require_room(const TableRequest& request, double bytes, const OutputFile& file) {
  const auto free = static_cast<double>(file.free_space());
  if (bytes > free) {
    refuse(request, bytes, fmt::format("and the disk has {} free", format_bytes(free)));
  }
}

void require_sane_export(const TableRequest& request, double bytes) {
  if (request.format != TableFormat::csv && request.format != TableFormat::c) return;
  const double limit = request.format == TableFormat::csv ? kLargestCsv : kLargestC;
  if (bytes > limit) {
    refuse(request, bytes, fmt::format("and the limit of this format is {}", format_bytes(limit)));
  }
}

void require_right(const TableCheck& check) {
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
}

void copy_file(const std::string& path, OutputFile& output) {
  const File file = File::open_for_reading(path);
  std::vector<char> buffer(1 << 20);
  while (const std::size_t size = file.read_some(buffer)) output.write({buffer.data(), size});
}

}  // namespace

TableCheck build_table(const TableRequest& request, const std::string& path, Progress& progress) {
  const Shape shape = request.shape;
  require_layouts(shape);
  if (request.solver != nullptr) request.solver->require(shape);
  if (request.solver == nullptr && request.format == TableFormat::npy) {
    throw InputError("npy holds flat tables only; write a compact one as bin or c");
  }
  std::vector<Transition> transitions;
  if (request.solver == nullptr) transitions = build_transitions(shape.narrow_side());
  if (request.solver != nullptr && shape.cells() > kMaxFlatCells) {
    refuse(request, std::ldexp(1, shape.cells()), "and no disk has that");
  }
  const TableHeader header = request.solver != nullptr
                                 ? flat_header(shape)
                                 : TableHeader{TableKind::compact, shape, transitions.size()};
  const auto bin = static_cast<double>(header.file_bytes());
  const double exported = export_bytes(request, bin);
  require_sane_export(request, exported);

  // The check reads a bin file back. Where the output is not one, a draft is made and never named.
  OutputFile output(path);
  std::optional<OutputFile> draft;
  if (output.is_direct()) {
    draft.emplace(std::filesystem::temp_directory_path() / fmt::format("firenet-{}", getpid()));
  } else if (request.format != TableFormat::bin) {
    draft.emplace(fmt::format("{}.{}.draft", path, getpid()));
  }
  OutputFile& stored = draft ? *draft : output;
  require_room(request, draft && !output.is_direct() ? bin + exported : bin, stored);

  if (request.solver != nullptr) {
    write_flat_table(stored, shape, *request.solver, request.threads, progress);
  } else {
    write_compact_table(stored, shape, transitions);
  }
  const std::string stored_path = fmt::format("/proc/self/fd/{}", stored.file().descriptor());
  const Table table(stored_path);
  file_of(table).check_every_block(no_progress);
  TableCheck check = check_answers(table, request.threads, progress);
  require_right(check);

  if (request.format == TableFormat::csv) export_csv(table, output, progress);
  if (request.format == TableFormat::npy) export_npy(table, output, progress);
  if (request.format == TableFormat::c) export_c(table, output);
  if (request.format == TableFormat::bin && draft) copy_file(stored_path, output);
  output.commit();
  return check;
}

}  // namespace firenet
