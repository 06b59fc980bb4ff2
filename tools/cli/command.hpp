// Commands as data. Only parse.cpp knows the library that reads a command line.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <firenet/sweep.hpp>

namespace firenet::cli {

enum ExitCode { kSuccess = 0, kCheckFailed = 1, kBadInput = 2, kInterrupted = 130 };

// What the user typed, by the name of the option or operand.
class Arguments {
 public:
  void set(const std::string& name, std::vector<std::string> values);

  bool has(const std::string& name) const { return values_.contains(name); }
  std::vector<std::string> all(const std::string& name) const;
  std::optional<std::string> text(const std::string& name) const;
  std::optional<std::uint64_t> integer(const std::string& name, std::uint64_t min,
                                       std::uint64_t max) const;
  std::optional<double> decimal(const std::string& name, double min, double max) const;

  // Each throws InputError if `name` is given together with, or without, another.
  void exclude(const std::string& name, const std::vector<std::string>& others) const;
  void require(const std::string& name, const std::string& other) const;
  // Throws InputError if writing the file of `name` would replace that of `other`.
  void require_apart(const std::string& name, const std::string& other) const;

  // The options that several commands share.
  std::string output() const { return text("--output").value_or("-"); }
  std::string format(const std::string& fallback = "text") const;
  int threads() const;
  std::optional<Sample> sample() const;
  // SHAPE, or with --up-to all that fit in it. Without a SHAPE, all that fit in 4x4.
  std::vector<Shape> shapes() const;
  // The square ones among them. Throws InputError if there is none.
  std::vector<Shape> squares() const;

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

struct Operand {
  std::string name;
  std::string help;
  bool required = false;
  bool repeats = false;
};

struct Option {
  std::string name;
  std::string value;  // What the help calls it. Empty for a flag.
  std::string help;
};

inline const Option kUpToOption = {"--up-to", "", "Take every shape that fits in SHAPE"};
inline const Option kSeedOption = {"--seed", "S", "The seed of the sample (default: 0)"};
inline const Option kThreadsOption = {"--threads", "N", "Use N threads (default: one a core)"};
inline const Option kOutputOption = {"--output", "FILE", "Write to FILE, not standard output"};
inline const std::string kShapeHelp = "A side such as 4, or rows and columns such as 3x5";

struct Command {
  std::string name;
  std::string summary;
  std::vector<Operand> operands = {};
  std::vector<Option> options = {};
  std::vector<std::string> formats = {};  // The values of --format, the default first.
  std::vector<std::string> examples = {};
  std::function<ExitCode(const Arguments&)> run = nullptr;
  std::vector<Command> subcommands = {};
  bool takes_program = false;  // What follows "--" is then the argument COMMAND.
};

// Runs the command that the words name, or prints the help that they ask for.
ExitCode parse_and_run(const Command& root, std::vector<std::string> words);

Command solve_command();
Command solvers_command();
Command sweep_command();
Command merge_command();
Command census_command();
Command table_command();
Command gen_command();
Command judge_command();

}  // namespace firenet::cli
