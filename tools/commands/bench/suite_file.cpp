#include "commands/bench/suite_file.hpp"

#include <algorithm>
#include <filesystem>

#include "base/system/file.hpp"
#include "base/system/message.hpp"
#include "base/text/decoder.hpp"

namespace firenet::bench {
namespace {

constexpr std::string_view kStandardSuite =
#include <standard_suite.inc>
    ;

constexpr std::string_view kBlanks = " \t";

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

// Quotes keep blanks within a word, and a word that starts with # starts a comment. Nothing is
// expanded.
std::vector<std::string> words_of(std::string_view text, const std::string& place) {
  std::vector<std::string> words;
  while (!(text = trimmed(text)).empty() && text[0] != '#') {
    std::string& word = words.emplace_back();
    for (; !text.empty() && kBlanks.find(text[0]) == kBlanks.npos; text.remove_prefix(1)) {
      if (text[0] != '"' && text[0] != '\'') {
        word += text[0];
        continue;
      }
      const std::size_t end = text.find(text[0], 1);
      if (end == text.npos) throw input_error("{}the quote {} is not closed", place, text[0]);
      word += text.substr(1, end - 1);
      text.remove_prefix(end);
    }
  }
  return words;
}

std::string text_of_suite(const std::string& name) {
  if (name == "standard") return std::string(kStandardSuite);
  if (std::error_code ignored; name != "-" && !std::filesystem::exists(name, ignored))
    throw input_error("there is no suite '{}'; give standard, or the path of a file", name);
  return recoded_as_utf8(File::open_for_reading(name).read_all(1 << 20));
}

}  // namespace

std::vector<SuiteLine> read_suite(const std::string& name_or_path) {
  const std::string text = text_of_suite(name_or_path);
  std::vector<SuiteLine> lines;
  for (std::size_t at = 0, number = 1; at < text.size(); ++number) {
    const std::size_t end = std::min(text.find_first_of("\r\n", at), text.size());
    const std::string_view line = trimmed(std::string_view(text).substr(at, end - at));
    at = end + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1);
    if (line.empty() || line[0] == '#' || line == "\x1a") continue;

    const std::string place = fmt::format("{}:{}: ", name_or_path, number);
    const std::size_t colon = line.find(':');
    const std::string name(trimmed(line.substr(0, colon)));
    if (colon == line.npos || name.empty() || name.find(" --") != name.npos)
      throw input_error(
          "{}expected a name, a colon and a space, such as 'small: 6'; a comment starts with #",
          place);
    if (std::ranges::count(lines, name, &SuiteLine::name) != 0)
      throw input_error("{}an earlier line is called {} too; rename one", place, name);
    lines.push_back({name, words_of(line.substr(colon + 1), place), place});
  }
  if (lines.empty()) throw input_error("{} has no line with a name and a space", name_or_path);
  return lines;
}

}  // namespace firenet::bench
