// The options that several commands share, but for those of spaces and problems.
#pragma once

#include <firenet/solver.hpp>

#include "base/system/output_file.hpp"
#include "base/system/progress.hpp"
#include "cli/command.hpp"

namespace firenet::cli {

// "4" or "3x5".
Shape parse_shape(std::string_view text);
Typed<Shape> shape(Option option);

inline const std::string kShapeHelp = "A side such as 4, or rows and columns such as 3x5";
inline const auto kRequiredShape =
    shape({.name = "SHAPE", .value = "", .help = kShapeHelp, .required = true});
inline const auto kOutput =
    text({"--output", "FILE", "Write to FILE, not standard output", Role::output_file});
inline const auto kOutputs =
    text({"--output", "FILE", "Write to FILE, not standard output; may be repeated",
          Role::output_file, true});
inline const auto kSave = text(
    {"--save", "FILE", "Write the smallest failing board as an input file", Role::output_file});
inline const auto kMeasures =
    text({"--measures", "M,M", "Add these measures of each board", Role::measures});
inline const auto kThreads =
    integer({"--threads", "N", "Use N threads (default: one a core)"}, 1, 1024);
// A command has this if it has formats, and then always with a value.
inline const auto kFormat = text({"--format", "FORMAT", ""});
// The words after "--".
inline const Option kProgram = {.name = "COMMAND",
                                .value = "",
                                .help = "The program to run, and its arguments",
                                .role = Role::input_file,
                                .repeats = true};

inline std::string output_of(const Arguments& arguments) {
  return arguments.get(kOutput).value_or("-");
}
inline std::string format_of(const Arguments& arguments) { return arguments.get(kFormat).value(); }
// A command without --threads has one thread.
Context context_of(const Arguments& arguments);

// Opens the file of --save, if that is given.
void open_saved_file(const Arguments& arguments, std::optional<OutputFile>& saved,
                     const Typed<std::string>& option = kSave);

// Gives --format a value for each output. Among several outputs, --format is for those whose
// extension says nothing.
void settle_format(const Command& command, Arguments& arguments);

}  // namespace firenet::cli
