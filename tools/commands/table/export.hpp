// Tables in the formats of other programs.
#pragma once

#include <string>
#include <vector>

#include <firenet/table.hpp>

#include "base/system/output_file.hpp"
#include "base/system/progress.hpp"
#include "commands/table/format.hpp"

namespace firenet {

enum class TableFormat { bin, csv, npy, c, js };

// In the order of TableFormat.
inline const std::vector<std::string> kTableFormats = {"bin", "csv", "npy", "c", "js"};
// For one of those names.
TableFormat table_format(const std::string& name);

// In any format but bin.
void export_table(const Table& table, TableFormat format, OutputFile& file, Progress& progress);
// About the size of that.
double export_bytes(const TableHeader& header, TableFormat format);

}  // namespace firenet
