#pragma once

#include <filesystem>

namespace firenet {

// A new, empty folder in TMPDIR, which is removed with this object. Its path is absolute.
class TemporaryFolder {
 public:
  // Throws IoError.
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace firenet
