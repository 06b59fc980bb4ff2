#pragma once

#include <optional>
#include <string>

#include <firenet/sweep.hpp>
#include <firenet/table.hpp>

#include "sweep/contender.hpp"
#include "sweep/report.hpp"
#include "system/progress.hpp"

namespace firenet {

// A sweep whose first solver is the table.
struct TableCheck {
  Report report;
};

// A compact table is the automaton, stored.
Contender contender_of(const Table& table);

// Sweeps the table against solvers that cannot both have built it: every layout up to 2^30, and
// otherwise a sample.
TableCheck check_answers(const Table& table, int threads, const Progress& progress);

// "all 65,536 answers checked against bitsliced and automaton"
std::string describe(const TableCheck& check);

}  // namespace firenet
