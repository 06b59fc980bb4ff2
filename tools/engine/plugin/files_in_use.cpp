#include "engine/plugin/files_in_use.hpp"

#include <filesystem>
#include <vector>

#include "base/system/checksum.hpp"
#include "base/system/file.hpp"
#include "base/text/printable.hpp"

namespace firenet {

void FilesInUse::add(const std::string& path, std::map<std::string, FileClaim>& files) {
  const std::string whole = std::filesystem::absolute(path);
  const std::scoped_lock lock(mutex_);
  files.try_emplace(whole, whole, FileClaim::Use::read, "a file of a plug-in");
}

std::map<std::string, std::string> FilesInUse::checksums() const {
  const std::scoped_lock lock(mutex_);
  std::map<std::string, std::string> checksums;
  std::vector<char> buffer(1 << 20);
  for (const auto& [path, claim] : read_) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) continue;
    const File file = File::open_for_reading(path);
    Checksum checksum;
    while (const std::size_t size = file.read_some(buffer)) checksum.add({buffer.data(), size});
    checksums[printable(std::filesystem::path(path).filename().string())] += checksum.text();
  }
  return checksums;
}

}  // namespace firenet
