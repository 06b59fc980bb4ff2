// Standard error, signals, and what depends on there being a terminal.
#pragma once

#include <string>
#include <string_view>

#include "base/system/output_file.hpp"
#include "base/system/progress.hpp"
#include "base/text/options.hpp"
#include "base/text/rows.hpp"

namespace firenet::cli {

inline constexpr Spelling kFlags = {as_flag, [](const std::string&) { return true; }};

// On a terminal, shows the work of a command that takes longer than a second. It stops the work
// after an interrupt that was deferred.
Progress& progress_bar();

// One line on standard error. Control characters, which a name can hold, are escaped.
void remark(const Remark& remark);

// Writes a whole result. The output is opened before the work, so that a bad name costs no time.
void print(OutputFile& output, std::string_view text);
// The same to a file, or to standard output for "-".
void print(const std::string& path, std::string_view text);

// Prints a report in a format that its command offers.
template <class Report>
void print_report(OutputFile& output, const Report& report, const std::string& format) {
  if constexpr (requires { rows_of(report); }) {
    if (is_row_format(format)) return print(output, render(rows_of(report), format));
  }
  if constexpr (requires { to_svg(report); }) {
    if (format == "svg") return print(output, to_svg(report));
  }
  print(output, format == "json" ? to_json(report) : to_text(report));
}

bool wants_colour(const OutputFile& output);

// SIGINT and SIGTERM end the program at once, which harms no file. A file that grows past a
// resource limit is an I/O error.
void handle_signals();

// For work that has to tidy up: from now on those signals only make is_interrupted() true.
void defer_interrupts();
bool is_interrupted();

// Dies by the signal that came, if one did. A shell stops a loop for that, and not for an exit
// code.
void die_if_interrupted();

}  // namespace firenet::cli
