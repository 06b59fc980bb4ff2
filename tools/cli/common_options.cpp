#include "cli/common_options.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <firenet/error.hpp>

#include "base/text/numbers.hpp"
#include "base/text/output_format.hpp"
#include "cli/terminal.hpp"

namespace firenet::cli {

Shape parse_shape(std::string_view text) {
  const auto side = [](std::string_view digits) {
    return static_cast<int>(parse_integer(digits, "a side", 1, kMaxSide));
  };
  const std::size_t cross = text.find_first_of("xX");
  try {
    return {side(text.substr(0, cross)), side(text.substr(cross + 1))};
  } catch (const InputError&) {
    throw input_error(
        "'{}' is no shape: write a side such as 4, or rows and columns such as 3x5, from 1 to {}",
        text, kMaxSide);
  }
}

Typed<Shape> shape(Option option) {
  return {std::move(option),
          [](const std::string& typed, const Message&) { return parse_shape(typed); }};
}

Context context_of(const Arguments& arguments) {
  const std::uint64_t threads = arguments.takes(kThreads) ? arguments.get(kThreads).value_or(0) : 1;
  return {static_cast<int>(threads), progress_bar(), remark};
}

void open_saved_file(const Arguments& arguments, std::optional<OutputFile>& saved,
                     const Typed<std::string>& option) {
  const std::optional<std::string> path = arguments.get(option);
  if (!path) return;
  const auto is_standard_output = [](const std::string& name) {
    return name == "-" || name == "/dev/stdout";
  };
  if (format_of(arguments) != "text" && is_standard_output(*path) &&
      is_standard_output(output_of(arguments))) {
    throw input_error(
        "--save - would mix boards into the {} format; give a file to --save or to -o",
        format_of(arguments));
  }
  saved.emplace(*path);
}

void settle_format(const Command& command, Arguments& arguments) {
  if (command.formats.empty()) return;
  std::vector<std::string> outputs = {arguments.takes(kOutput) ? output_of(arguments) : "-"};
  if (arguments.takes(kOutputs) && arguments.has(kOutputs)) outputs = arguments.texts(kOutputs);
  std::string usual = command.formats[0];
  if (command.json_if != nullptr && arguments.has(*command.json_if)) usual = "json";
  if (std::ranges::any_of(command.svg_if,
                          [&](const Option* option) { return arguments.has(*option); }))
    usual = "svg";

  std::vector<std::string> formats;
  for (const std::string& output : outputs) {
    const std::string named = format_of_extension(output).value_or("");
    const bool goes_by_name = outputs.size() > 1 && std::ranges::count(command.formats, named) != 0;
    formats.push_back(output_format(output, goes_by_name ? std::nullopt : arguments.get(kFormat),
                                    command.formats, usual, remark));
  }
  arguments.set(kFormat, formats);
}

}  // namespace firenet::cli
