// Commands as data. Only parse.cpp knows the library that reads a command line.
#pragma once

#include "base/text/options.hpp"

namespace firenet::cli {

enum ExitCode { kSuccess = 0, kCheckFailed = 1, kBadInput = 2 };

struct Command {
  std::string name;
  std::string summary;
  Options options = {};                   // And its operands.
  std::vector<std::string> formats = {};  // The values of --format, the default first.
  std::vector<std::string> examples = {};
  std::function<ExitCode(const Arguments&)> run = nullptr;
  std::vector<Command> subcommands = {};
  std::string heading = {};  // In the help, it starts a group of subcommands with this title.
  const Option* json_if = nullptr;      // With this option, the default format is JSON.
  Options svg_if = {};                  // The same for SVG.
  Options refused = {};                 // Not in the help. They are read only to say why not.
  std::string instead_of_program = {};  // The error for a program after "--", if that is likely.
};

// Runs the command that the words name, or prints the help that they ask for.
ExitCode parse_and_run(const Command& root, std::vector<std::string> words);

// The options of a command that has no subcommands. `path` names it in errors.
Arguments parse_arguments(const Command& command, std::vector<std::string> words,
                          const std::string& path);

Command solve_command();
Command solvers_command();
Command sweep_command();
Command survey_command();
Command search_command();
Command bench_command();
Command merge_command();
Command census_command();
Command prove_command();
Command table_command();
Command gen_command();
Command judge_command();
Command grade_command();

}  // namespace firenet::cli
