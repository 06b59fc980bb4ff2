#include "cli/suites.hpp"

#include <algorithm>
#include <filesystem>

#include "base/system/file.hpp"
#include "base/system/message.hpp"
#include "base/text/decoder.hpp"
#include "base/text/numbers.hpp"
#include "boards/space/families.hpp"
#include "cli/measure_options.hpp"

namespace firenet::cli {
namespace {

constexpr std::string_view kStandardSuite =
#include <standard_suite.inc>
    ;

constexpr std::string_view kThoroughSuite =
#include <thorough_suite.inc>
    ;

struct SuiteLine {
  std::string name;
  std::vector<std::string> words;  // Of its space, as a command line would have them.
  std::string place;               // "paper.suite:3: "
};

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
  if (name == "thorough") return std::string(kThoroughSuite);
  if (std::error_code ignored; name != "-" && !std::filesystem::exists(name, ignored))
    throw input_error("there is no suite '{}'; give standard, thorough, or the path of a file",
                      name);
  return recoded_as_utf8(File::open_for_reading(name).read_all(1 << 20));
}

// There is at least one line, and their names differ.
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

Space space_of(const SpaceRequest& request) {
  const Context context{0, progress_bar(), remark};
  return plan_space(request, context).space(context);
}

// The values of an option that may be a list. One that is not given has one, which is empty.
std::vector<std::string> values_of(const SpaceRequest& request, const std::string& option) {
  if (!request.has(option)) return {""};
  std::vector<std::string> values = split_at_commas(request.options.at(option).back());
  if (std::ranges::count(values, "") != 0)
    throw input_error("{} has an empty value; write a list as A,B", Mention{option});
  return values;
}

// The request, as if that family and density alone had been asked for.
SpaceRequest request_at(SpaceRequest request, const std::string& family,
                        const std::string& density) {
  const auto is_pattern = [](const std::string& name) {
    return !name.empty() && find_family(name).is_pattern();
  };
  // A sample is meant for those of the families that have more than one board.
  if (is_pattern(family) && !std::ranges::all_of(values_of(request, "family"), is_pattern)) {
    request.options.erase("sample");
    request.options.erase("seed");
  }
  if (!family.empty()) request.options["family"] = {family};
  if (!density.empty()) request.options["density"] = {density};
  return request;
}

// The boards of files are a point for each shape, so that the output of any generator gives a
// curve.
void visit_shapes(const SpaceRequest& request, const std::string& line, const VisitPoint& visit) {
  const Space space = space_of(request);
  if (space.size() == 0) throw input_error("found none to time among {}", space.description());
  for (const Part& part : parts_of(space)) {
    Scope scope = scope_of(space);
    scope.shapes = {part.shape};
    visit({to_string(part.shape), "", "", line},
          joined({part}, scope.describe(counted(part.ranks, "board"))));
  }
}

void visit_line(const SuiteLine& line, const Arguments& command_line, SuiteUse use, Shape usual,
                const VisitPoint& visit) {
  const std::string name = use == SuiteUse::bench ? "bench" : "sweep";
  Arguments arguments =
      parse_arguments({.name = name, .summary = "", .options = space_flags() + problem_options()},
                      line.words, "firenet " + name);
  if (!has_space(arguments))
    throw input_error("{} has no space; write one after the colon, such as 6 --sample 1000",
                      line.name);
  for (const Option* files : {&space_option("input"), &measure_plugin_flag()}) {
    std::vector<std::string> paths = arguments.texts(*files);
    for (std::string& path : paths)
      path = std::filesystem::path(command_line.get(kSuite).value()).parent_path() / path;
    arguments.set(*files, paths);
  }
  for (const Option* option : kPluginOptions) arguments.set(*option, command_line.texts(*option));
  arguments.claim_inputs();
  const SpaceRequest request = request_of(arguments, load_own_measures(arguments), {{usual}});
  if (request.has("input")) return visit_shapes(request, line.name, visit);
  visit_points(request, use, line.name, visit);
}

}  // namespace

void visit_points(const SpaceRequest& all, SuiteUse use, const std::string& line,
                  const VisitPoint& visit) {
  const bool splits_sizes = use == SuiteUse::bench && !all.sizes.empty();
  std::vector<Scope> seen;
  for (const std::string& family : values_of(all, "family")) {
    for (const std::string& density : values_of(all, "density")) {
      for (std::size_t i = 0; i < (splits_sizes ? all.sizes.size() : 1); ++i) {
        SpaceRequest request = request_at(all, family, density);
        if (splits_sizes) request.sizes = {all.sizes[i]};
        const Space space = space_of(request);
        if (std::ranges::count(seen, scope_of(space)) != 0) continue;
        visit({seen.emplace_back(scope_of(space)).sizes(), density, family, line}, space);
      }
    }
  }
}

void visit_suite(const Arguments& arguments, SuiteUse use, Shape usual, const VisitPoint& visit) {
  arguments.exclude(kSuite, space_flags() + problem_options());
  for (const SuiteLine& line : read_suite(arguments.get(kSuite).value())) {
    try {
      visit_line(line, arguments, use, usual, visit);
    } catch (const Error& error) {
      throw input_error("{}{}", line.place, message_of(error));
    }
  }
}

}  // namespace firenet::cli
