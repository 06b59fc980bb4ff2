#pragma once

#include <string>

#include <firenet/registry.hpp>

#include "commands/table/export.hpp"
#include "commands/table/verify.hpp"

namespace firenet {

struct TableRequest {
  Shape shape;
  bool compact = false;
  bool with_holes = false;
  const Measure* measure = &find_measure("answer");
  const Solver* solver = &find_solver("automaton");  // It fills a flat table of answers.
  TableFormat format = TableFormat::bin;
  int threads = 0;
};

// Builds a table, checks it as 'table verify' does, and only then lets the file appear. Returns
// what the check covered. Throws LimitError at once if it cannot fit or finish, and CheckError if
// the table is wrong.
std::string build_table(const TableRequest& request, const std::string& path,
                        const Remarks& remarks, Progress& progress);

}  // namespace firenet
