#pragma once

#include <optional>
#include <string>

#include <firenet/sweep.hpp>
#include <firenet/table.hpp>

#include "support/context.hpp"
#include "support/progress.hpp"

namespace firenet {

struct TableCheck {
  std::optional<Sample> sample;  // Nothing if every answer was checked.
  SpaceReport report;            // Its first solver is the table.
  std::string checksum;
  Context context;
};

// Sweeps the table against solvers that cannot both have built it: every layout up to 2^30, and
// otherwise a sample.
TableCheck check_answers(const Table& table, int threads, const Progress& progress);

// "all 65,536 answers checked against bitsliced and automaton"
std::string describe(const TableCheck& check);

}  // namespace firenet
