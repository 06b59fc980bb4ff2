#include "base/text/output_format.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

namespace firenet {

std::optional<std::string> format_of_extension(const std::string& path) {
  const std::map<std::string, std::string> formats = {
      {".json", "json"}, {".csv", "csv"}, {".svg", "svg"},   {".npy", "npy"},
      {".bin", "bin"},   {".c", "c"},     {".h", "c"},       {".hpp", "c"},
      {".js", "js"},     {".mjs", "js"},  {".md", "md"},     {".tex", "tex"},
      {".pdf", "pdf"},   {".png", "png"}, {".xlsx", "xlsx"}, {".html", "html"}};
  std::string extension = std::filesystem::path(path).extension();
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  const auto found = formats.find(extension);
  return found != formats.end() ? std::optional(found->second) : std::nullopt;
}

std::string output_format(const std::string& path, const std::optional<std::string>& given,
                          const std::vector<std::string>& offered, const std::string& usual,
                          const Remarks& remarks) {
  const auto offers = [&](const std::string& format) {
    return std::ranges::count(offered, format) != 0;
  };
  if (given && !offers(*given))
    throw input_error("<format> must be one of {}, not '{}'", fmt::join(offered, ", "), *given);
  const std::optional<std::string> named = format_of_extension(path);
  if (!named || named == given) return given.value_or(usual);
  if (!given && offers(*named)) return *named;

  const bool is_picture = (named == "pdf" || named == "png") && offers("svg");
  if (is_picture) {
    throw input_error(
        "pictures come only as SVG; write chart.svg, and convert it with 'rsvg-convert -f {} -o "
        "chart.{} chart.svg'",
        *named, *named);
  }
  if (!given) {
    throw input_error(
        "the name {} asks for {}, and the formats here are {}; change the name, or keep it and "
        "give <format='{}'>",
        path, *named, fmt::join(offered, ", "), usual);
  }
  remarks(warning("despite its name, {} gets the {} format, as <format> asks", path, *given));
  return *given;
}

}  // namespace firenet
