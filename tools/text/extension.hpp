#pragma once

#include <cctype>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace firenet {

// The format that the name of a file suggests.
inline std::optional<std::string> format_of_extension(const std::string& path) {
  const std::map<std::string, std::string> formats = {
      {".json", "json"}, {".csv", "csv"}, {".svg", "svg"}, {".npy", "npy"},
      {".h", "c"},       {".js", "js"},   {".mjs", "js"}};
  std::string extension = std::filesystem::path(path).extension();
  for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  const auto found = formats.find(extension);
  return found != formats.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace firenet
