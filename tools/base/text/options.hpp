// An option is one row: a typed constant with its name, its help and its limits. A command lists
// its rows, and reads each through the same object, so a mistyped name does not compile. The
// program fills in the Arguments from a command line, and Python from keywords.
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

namespace firenet {

// As the program spells it: "--with-holes", "--walls 0-4".
std::string as_flag(const Mention& option);

enum class Role { value, measures, input_file, output_file };

struct Option {
  std::string name;   // That of an operand has no dashes.
  std::string value;  // What the help calls it. Empty for a flag or an operand.
  std::string help;
  Role role = Role::value;
  bool repeats = false;
  bool required = false;

  bool is_operand() const { return !name.starts_with('-'); }
  // "with_holes" for --with-holes.
  std::string keyword() const;
  // The option, as each front end spells it.
  Message mention() const { return is_operand() ? Message(name) : Mention{keyword()}; }
};

// An option whose text becomes a Value. `parse` gets the text and its mention(), and throws
// InputError.
template <class Value>
struct Typed : Option {
  std::function<Value(const std::string&, const Message&)> parse;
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
  using TextsByKeyword = std::map<std::string, std::vector<std::string>>;

  Arguments() = default;
  Arguments(const Options& options, TextsByKeyword given);

  // In the order in which they were set.
  const Options& options() const { return options_; }
  void set(const Option& option, std::vector<std::string> texts);

  bool takes(const Option& option) const { return texts_.contains(&option); }
  bool has(const Option& option) const { return !texts(option).empty(); }
  const std::vector<std::string>& texts(const Option& option) const;

  template <class Value>
  std::optional<Value> get(const Typed<Value>& option) const {
    if (!has(option)) return std::nullopt;
    return option.parse(texts(option).back(), option.mention());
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

  Options options_;
  std::map<const Option*, std::vector<std::string>> texts_;
};

// The parts of "a,b,c". A comma within one of the `names`, such as those of plug-ins, does not
// count.
std::vector<std::string> split_at_commas(const std::string& text,
                                         const std::vector<std::string>& names = {});

}  // namespace firenet
