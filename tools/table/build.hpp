#pragma once

#include <string>

#include "table/verify.hpp"

namespace firenet {

enum class TableFormat { bin, csv, npy, c };

struct TableRequest {
  Shape shape;
  const Solver* solver;  // Null for a compact table.
  TableFormat format = TableFormat::bin;
  int threads = 0;
};

// Builds a table, checks it as 'table verify' does, and only then lets the file appear. Throws
// LimitError at once if the file cannot fit, and CheckError if the table is wrong.
TableCheck build_table(const TableRequest& request, const std::string& path, Progress& progress);

}  // namespace firenet
