#include "table/report.hpp"

#include <fmt/format.h>

#include "census/board_count.hpp"
#include "proof/report.hpp"
#include "sweep/report.hpp"
#include "table/table_file.hpp"
#include "text/json.hpp"
#include "text/numbers.hpp"

namespace firenet {
namespace {

std::uint64_t states_of(const TableHeader& header) {
  return header.entries >> header.shape.narrow_side();
}

}  // namespace

std::string info_text(const Table& table) {
  const TableHeader& header = file_of(table).header();
  return fmt::format(
      "kind      {}\nversion   {}\nshape     {}\nlayouts   {}\nentries   {} of {} bits\n"
      "size      {}\nchecksum  {}\n",
      table.is_compact() ? "compact, " + counted(states_of(header), "state") : "flat",
      kTableVersion, to_string(header.shape),
      with_commas(count_boards(header.shape.cells()).get_str()), with_commas(header.entries),
      header.entry_bits(), format_bytes(static_cast<double>(header.file_bytes())),
      table.checksum());
}

std::string info_json(const Table& table) {
  const TableHeader& header = file_of(table).header();
  Json json = {{"version", kJsonVersion},
               {"kind", table.is_compact() ? "compact" : "flat"},
               {"table_version", kTableVersion},
               {"rows", header.shape.rows()},
               {"cols", header.shape.cols()},
               {"layouts", count_boards(header.shape.cells()).get_str()},
               {"entry_bits", header.entry_bits()},
               {"bytes", header.file_bytes()},
               {"checksum", table.checksum()}};
  if (table.is_compact()) json["states"] = states_of(header);
  return to_text(json);
}

std::string to_text(const TableCheck& check) {
  if (check.ok()) {
    return fmt::format("OK: every checksum is right, with {}.\n", describe(check));
  }
  std::string text = check.proof && !check.proof->ok() ? to_text(*check.proof->difference) : "";
  for (const SolverResult& solver : check.job.spaces[0].solvers)
    text += mismatches_text(solver, "layout");
  return text + fmt::format("FAILED: {}.\n", describe(check));
}

std::string to_json(const TableCheck& check) {
  Json json = json_of(check.job);
  json["ok"] = check.ok();
  if (check.proof) json["proof"] = Json::parse(to_json(*check.proof));
  return sealed(json);
}

}  // namespace firenet
