#pragma once

#include <optional>
#include <string>

#include <firenet/sweep.hpp>
#include <firenet/table.hpp>

#include "base/system/progress.hpp"
#include "boards/measure/measure.hpp"
#include "commands/prove/prove.hpp"
#include "commands/sweep/job.hpp"
#include "commands/sweep/lineup.hpp"
#include "commands/table/format.hpp"

namespace firenet {

struct AnswerCheck {
  SweepJob job;                // A sweep whose first solver is the table.
  std::optional<Proof> proof;  // Of a compact table.

  bool ok() const { return job.ok() && (!proof || proof->ok()); }
};

// Of a table of any other measure.
struct ValueCheck {
  TableContents contents;
  bool is_same_code;  // By its fingerprint. Another one need not mean another method.
  std::uint64_t mismatches = 0;
  std::optional<Mismatch> first = std::nullopt;

  bool ok() const { return mismatches == 0; }
};

// A compact table is the automaton, stored. Throws InputError unless it holds answers.
ChosenSolver as_chosen(const Table& table);

// Sweeps the table against solvers that cannot both have built it. Every entry of a flat table is
// checked. A compact one is proved from its entries, and its sweep, which may be a sample, tests
// the look-up code.
AnswerCheck check_answers(const Table& table, int threads, Progress& progress);

// The measure that the table holds. Throws InputError if it is a user's own, and not among `own`.
const Measure& measure_of(const Table& table, const std::vector<Measure>& own);

// Compares what the look-up code gives for every board with a measure that try_measure() accepts.
ValueCheck check_values(const Table& table, const Measure& measure, int threads,
                        Progress& progress);

// "all 65,536 answers checked against bitsliced and automaton, two independent methods"
std::string describe(const AnswerCheck& check);
std::string describe(const ValueCheck& check);
// "for X../..., guards is 2 and the table has 3"
std::string describe_mismatch(const ValueCheck& check);

}  // namespace firenet
