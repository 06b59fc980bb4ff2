#include <fmt/format.h>

#include "base/text/json.hpp"
#include "base/text/numbers.hpp"
#include "boards/census/census.hpp"
#include "boards/formats/draw.hpp"
#include "commands/sweep/sweep.hpp"
#include "commands/table/table.hpp"
#include "commands/table/table_file.hpp"

namespace firenet {
namespace {

std::string boards_in(const TableContents& contents) {
  return count_boards(contents.shape.cells(), contents.radix.with_holes()).get_str();
}

}  // namespace

std::string info_text(const Table& table) {
  const TableHeader& header = file_of(table).header();
  const std::vector<std::pair<std::string, std::string>> lines = {
      {"kind", table.is_compact() ? "compact, " + counted(header.states(), "state") : "flat"},
      {"version", std::to_string(header.version())},
      {"shape", to_string(header.shape) + (table.has_holes() ? " with holes" : "")},
      {plural(header.noun()), with_commas(boards_in(header))},
      {"measure", header.measure + (header.fingerprint ? ", a user's own" : "")},
      {"values", fmt::format("{} to {}", header.least, header.most)},
      {"entries",
       fmt::format("{} of {}", with_commas(header.entries), counted(header.entry_bits, "bit"))},
      {"size", format_bytes(static_cast<double>(header.file_bytes()))},
      {"checksum", table.checksum()}};
  std::string text;
  for (const auto& [name, value] : lines) text += fmt::format("{:10}{}\n", name, value);
  return text;
}

std::string info_json(const Table& table) {
  const TableHeader& header = file_of(table).header();
  Json json = {{"version", kJsonVersion},
               {"kind", table.is_compact() ? "compact" : "flat"},
               {"table_version", header.version()},
               {"rows", header.shape.rows()},
               {"cols", header.shape.cols()},
               {"with_holes", table.has_holes()},
               {"layouts", boards_in(header)},
               {"measure", header.measure},
               {"least", header.least},
               {"most", header.most},
               {"entry_bits", header.entry_bits},
               {"bytes", header.file_bytes()},
               {"checksum", table.checksum()}};
  if (header.fingerprint) json["fingerprint"] = *header.fingerprint;
  if (table.is_compact()) json["states"] = header.states();
  return to_text(json);
}

std::string to_text(const ValueCheck& check) {
  if (check.ok()) return fmt::format("OK: every checksum is right, with {}.\n", describe(check));
  return fmt::format("{}{}; the first: {}\nFAILED: {}.\n",
                     check.looked_up > check.contents.last_index() ? "" : "At least ",
                     counted(check.mismatches, "value differs", "values differ"),
                     describe_mismatch(check), describe(check));
}

std::string to_json(const ValueCheck& check) {
  const TableContents& contents = check.contents;
  Json json = {{"version", kJsonVersion},
               {"ok", check.ok()},
               {"rows", contents.shape.rows()},
               {"cols", contents.shape.cols()},
               {"with_holes", contents.radix.with_holes()},
               {"measure", contents.measure},
               {"independent", check.is_by_proof},
               {"same_code", check.is_same_code},
               {"boards", check.looked_up},
               {"mismatches", check.mismatches}};
  if (const auto& first = check.first) {
    json["counterexample"] = {
        {"board", rows_of(first->board)}, {"expected", first->expected}, {"actual", first->actual}};
  }
  return to_text(json);
}

std::string to_text(const AnswerCheck& check) {
  if (check.ok()) {
    return fmt::format("OK: every checksum is right, with {}.\n", describe(check));
  }
  std::string text = check.proof && !check.proof->ok() ? to_text(*check.proof->difference) : "";
  for (const SolverResult& solver : check.job.spaces[0].solvers)
    text += mismatches_text(solver, check.job.noun());
  return text + fmt::format("FAILED: {}.\n", describe(check));
}

std::string to_json(const AnswerCheck& check) {
  Json json = json_of(check.job);
  json["ok"] = check.ok();
  json["independent"] = true;
  if (check.proof) json["proof"] = Json::parse(to_json(*check.proof));
  return sealed(json);
}

}  // namespace firenet
