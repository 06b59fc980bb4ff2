#include <algorithm>
#include <filesystem>

#include "base/system/message.hpp"
#include "base/text/printable.hpp"
#include "engine/plugin/plugin.hpp"

namespace firenet {

namespace {

// The name of the file without its extension, after that many of its folders.
std::string tail_of(const std::string& path, std::ptrdiff_t folders) {
  const std::filesystem::path whole =
      std::filesystem::absolute(path).lexically_normal().replace_extension().relative_path();
  const std::ptrdiff_t parts = std::distance(whole.begin(), whole.end());
  std::filesystem::path tail;
  for (std::ptrdiff_t i = 0; const std::filesystem::path& part : whole) {
    if (++i >= parts - folders) tail /= part;
  }
  return tail;
}

std::string name_among(const std::string& path, const std::vector<std::string>& paths) {
  for (std::ptrdiff_t folders = 0;; ++folders) {
    const auto tail = [&](const std::string& one) { return tail_of(one, folders); };
    if (std::ranges::count(paths, tail(path), tail) == 1) return tail(path);
    if (tail(path) != tail_of(path, folders + 1)) continue;
    throw input_error("a plug-in is named after its file, and two have the name of {}; rename one",
                      path);
  }
}

}  // namespace

std::vector<std::string> plugin_names(const std::vector<std::string>& paths) {
  std::vector<std::string> names;
  for (const std::string& path : paths) {
    if (path.empty()) throw input_error("<plugin> needs the name of a file");
    names.push_back(printable(name_among(path, paths)));
  }
  return names;
}

}  // namespace firenet
