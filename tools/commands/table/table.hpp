// A table holds a measure of every board of a shape, either flat, with an entry for each board, or
// compact, as an automaton (steps.hpp). This header builds, checks and exports one. table_file.hpp
// reads one, and format.hpp describes its bytes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <firenet/registry.hpp>
#include <firenet/sweep.hpp>
#include <firenet/table.hpp>

#include "base/system/output_file.hpp"
#include "base/system/progress.hpp"
#include "boards/measure/measure.hpp"
#include "commands/prove/prove.hpp"
#include "commands/sweep/job.hpp"
#include "commands/sweep/lineup.hpp"
#include "commands/table/format.hpp"

namespace firenet {

enum class TableFormat { bin, csv, npy, c, js };

// In the order of TableFormat.
inline const std::vector<std::string> kTableFormats = {"bin", "csv", "npy", "c", "js"};

// In any format but bin.
void export_table(const Table& table, TableFormat format, OutputFile& file, Progress& progress);
// About the size of that.
double export_bytes(const TableHeader& header, TableFormat format);

struct AnswerCheck {
  SweepJob job;                // A sweep whose first solver is the table.
  std::optional<Proof> proof;  // Of a compact table.

  bool ok() const { return job.ok() && (!proof || proof->ok()); }
};

// Of a table of any other measure.
struct ValueCheck {
  TableContents contents;
  bool is_same_code;  // By its fingerprint. Another one need not mean another method.
  bool is_by_proof;
  std::uint64_t looked_up = 0;
  std::uint64_t mismatches = 0;  // A proof stops at the first.
  std::optional<Mismatch> first = std::nullopt;

  bool ok() const { return mismatches == 0; }
};

// A compact table is the automaton, stored. Throws InputError unless it holds answers.
ChosenSolver as_chosen(const Table& table);

// Sweeps the table against solvers that cannot both have built it. Every entry of a flat table is
// checked. A compact one is proved from its entries, and its sweep, which may be a sample, tests
// the look-up code.
AnswerCheck check_answers(const Table& table, const Context& context);

// The measure that the table holds. Throws InputError if it is a user's own, and not among `own`.
const Measure& measure_of(const Table& table, const std::vector<Measure>& own);

// Whether check_values() proves it from its entries, and so is quick.
bool has_proof_of_guards(const TableHeader& header);

// Compares what the look-up code gives for every board with a measure that try_measure() accepts.
// Beside a proof, it looks up only a sample of many boards.
ValueCheck check_values(const Table& table, const Measure& measure, const Context& context);

// "all 65,536 answers checked against bitsliced and automaton, two independent methods"
std::string describe(const AnswerCheck& check);
std::string describe(const ValueCheck& check);
// "for X../..., guards is 2 and the table has 3"
std::string describe_mismatch(const ValueCheck& check);

struct TableRequest {
  Shape shape;
  bool compact = false;
  bool with_holes = false;
  const Measure* measure = &find_measure("answer");
  const Solver* solver = &find_solver("automaton");  // It fills a flat table of answers.
  TableFormat format = TableFormat::bin;
};

Options table_options();
// The request points into `own`, the user's measures. `format` is one of kTableFormats.
TableRequest table_request(Shape shape, const Arguments& arguments, const std::vector<Measure>& own,
                           const std::string& format);

// Builds a table, checks it as 'table verify' does, and only then lets the file appear. Returns
// what the check covered. Throws LimitError at once if it cannot fit or finish, and CheckError if
// the table is wrong.
std::string build_table(const TableRequest& request, const std::string& path,
                        const Context& context);

std::string info_text(const Table& table);
std::string info_json(const Table& table);

std::string to_text(const AnswerCheck& check);
std::string to_json(const AnswerCheck& check);
std::string to_text(const ValueCheck& check);
std::string to_json(const ValueCheck& check);

}  // namespace firenet
