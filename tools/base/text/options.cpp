#include "base/text/options.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/text/numbers.hpp"

namespace firenet {

std::string as_flag(const Mention& option) {
  std::string text = "--" + option.name;
  std::ranges::replace(text, '_', '-');
  if (!option.values.empty()) text += fmt::format(" {}", fmt::join(option.values, "-"));
  return option.command.empty() ? text : fmt::format("'firenet {} {}'", option.command, text);
}

std::string Option::keyword() const {
  std::string word = name.substr(name.find_first_not_of('-'));
  std::ranges::replace(word, '-', '_');
  return word;
}

Option flag(std::string name, std::string help) { return {std::move(name), "", std::move(help)}; }

Typed<std::string> text(Option option) {
  return {std::move(option), [](const std::string& typed, const Message&) { return typed; }};
}

Typed<std::uint64_t> integer(Option option, std::uint64_t min, std::uint64_t max) {
  return {std::move(option), [=](const std::string& typed, const Message& name) {
            return parse_integer(typed, name, min, max);
          }};
}

Typed<double> decimal(Option option, double min, double max) {
  return {std::move(option), [=](const std::string& typed, const Message& name) {
            return parse_decimal(typed, name, min, max);
          }};
}

Options operator+(Options left, const Options& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

Arguments::Arguments(const Options& options, TextsByKeyword given) {
  for (const Option* option : options) {
    set(*option, given[option->keyword()]);
    given.erase(option->keyword());
  }
  if (!given.empty()) throw std::logic_error("this command does not list " + given.begin()->first);
}

void Arguments::set(const Option& option, std::vector<std::string> texts) {
  if (!takes(option)) options_.push_back(&option);
  texts_[&option] = std::move(texts);
}

const std::vector<std::string>& Arguments::texts(const Option& option) const {
  if (!takes(option)) throw std::logic_error("this command does not list " + option.name);
  return texts_.at(&option);
}

void Arguments::exclude(const Option& option, const Options& others) const {
  for (const Option* other : others) {
    if (has(option) && has(*other))
      throw input_error("{} does not combine with {}", option.mention(), other->mention());
  }
}

void Arguments::require(const Option& option, const Option& other) const {
  if (has(option) && !has(other))
    throw input_error("{} needs {}", option.mention(), other.mention());
}

void Arguments::claim_files(Role role, std::deque<FileClaim>& claims) const {
  const auto use = role == Role::input_file ? FileClaim::Use::read : FileClaim::Use::write;
  for (const auto& [option, paths] : texts_) {
    if (option->role != role) continue;
    for (const std::string& path : paths) claims.emplace_back(path, use, option->name);
  }
}

void Arguments::claim_inputs() const {
  static const FileClaim standard_input("/dev/stdin", FileClaim::Use::read, "standard input");
  static std::deque<FileClaim> claims;
  claim_files(Role::input_file, claims);
}

void Arguments::require_outputs_apart() const {
  std::deque<FileClaim> claims;
  claim_files(Role::output_file, claims);
}

std::vector<std::string> split_at_commas(const std::string& text,
                                         const std::vector<std::string>& names) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; start <= text.size(); start += parts.back().size() + 1) {
    parts.push_back(text.substr(start, text.find(',', start) - start));
    for (const std::string& name : names) {
      if (name.size() > parts.back().size() && (text.substr(start) + ',').starts_with(name + ','))
        parts.back() = name;
    }
  }
  return parts;
}

}  // namespace firenet
