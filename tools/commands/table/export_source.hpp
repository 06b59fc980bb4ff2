// A table as one source file without dependencies: its entries, and the code that looks them up.
#pragma once

#include <string>
#include <string_view>

#include "base/system/output_file.hpp"
#include "commands/table/format.hpp"

namespace firenet {

// A header for C99 and C++.
void export_c(const TableHeader& header, std::string_view payload, OutputFile& file);
// A JavaScript module.
void export_js(const TableHeader& header, std::string_view payload, OutputFile& file);

// The measure with only ASCII letters, digits and _, which is safe in a name and in a comment.
std::string plain_name(const TableContents& contents);
// "the measure guards of each 3x4 board with holes"
std::string title_of(const TableContents& contents);

}  // namespace firenet
