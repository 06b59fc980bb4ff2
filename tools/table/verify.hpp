#pragma once

#include <optional>
#include <string>

#include <firenet/sweep.hpp>
#include <firenet/table.hpp>

#include "proof/proof.hpp"
#include "sweep/job.hpp"
#include "sweep/solver_choice.hpp"
#include "system/progress.hpp"

namespace firenet {

struct TableCheck {
  SweepJob job;                // A sweep whose first solver is the table.
  std::optional<Proof> proof;  // Of a compact table.

  bool ok() const { return job.ok() && (!proof || proof->ok()); }
};

// A compact table is the automaton, stored.
ChosenSolver as_chosen(const Table& table);

// Sweeps the table against solvers that cannot both have built it. Every entry of a flat table is
// checked. A compact one is proved from its entries, and its sweep, which may be a sample, tests
// the look-up code.
TableCheck check_answers(const Table& table, int threads, Progress& progress);

// "all 65,536 answers checked against bitsliced and automaton"
std::string describe(const TableCheck& check);

}  // namespace firenet
