#pragma once

#include <string>

#include "system/output_file.hpp"

namespace firenet::cli {

// Prints any report that has the three forms. The output is opened before the work, so that a bad
// name costs no time.
template <class Report>
void print_report(OutputFile& output, const Report& report, const std::string& format) {
  output.write(format == "json"  ? to_json(report)
               : format == "csv" ? to_csv(report)
                                 : to_text(report));
  output.commit();
}

}  // namespace firenet::cli
