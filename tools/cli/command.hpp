// Options and operands as typed constants. A command lists them, and reads each through the same
// object, so a mistyped name does not compile.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/system/message.hpp"
#include "base/system/output_file.hpp"

namespace firenet::cli {

enum class Role { value, input_file, output_file };

struct Option {
  std::string name;   // That of an operand has no dashes.
  std::string value;  // What the help calls it. Empty for a flag or an operand.
  std::string help;
  Role role = Role::value;
  bool repeats = false;
  bool required = false;

  bool is_operand() const { return !name.starts_with('-'); }
};

// An option whose text becomes a Value. `parse` gets the text and the name, and throws InputError.
template <class Value>
struct Typed : Option {
  std::function<Value(const std::string&, const std::string&)> parse;
};

Option flag(std::string name, std::string help);
Typed<std::string> text(Option option);
Typed<std::uint64_t> integer(Option option, std::uint64_t min, std::uint64_t max);
Typed<double> decimal(Option option, double min, double max);

using Options = std::vector<const Option*>;
Options operator+(Options left, const Options& right);

// What the user typed. To ask for an option that the command does not list is a logic error.
class Arguments {
 public:
  void set(const Option& option, std::vector<std::string> texts);

  bool takes(const Option& option) const { return texts_.contains(&option); }
  bool has(const Option& option) const { return !texts(option).empty(); }
  const std::vector<std::string>& texts(const Option& option) const;

  template <class Value>
  std::optional<Value> get(const Typed<Value>& option) const {
    if (!has(option)) return std::nullopt;
    return option.parse(texts(option).back(), option.name);
  }

  // Each throws InputError if `option` is given together with, or without, another.
  void exclude(const Option& option, const Options& others) const;
  void require(const Option& option, const Option& other) const;
  // No output may replace the input files from now on.
  void claim_inputs() const;
  // Throws InputError if an output file is also an input, or another output. None is open yet.
  void require_outputs_apart() const;

 private:
  void claim_files(Role role, std::deque<FileClaim>& claims) const;

  std::map<const Option*, std::vector<std::string>> texts_;
};

// Commands as data. Only parse.cpp knows the library that reads a command line.

enum ExitCode { kSuccess = 0, kCheckFailed = 1, kBadInput = 2 };

struct Command {
  std::string name;
  std::string summary;
  Options options = {};                   // And its operands.
  std::vector<std::string> formats = {};  // The values of --format, the default first.
  std::vector<std::string> examples = {};
  std::function<ExitCode(const Arguments&)> run = nullptr;
  std::vector<Command> subcommands = {};
  const Option* json_if = nullptr;      // With this option, the default format is JSON.
  Options svg_if = {};                  // The same for SVG.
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
