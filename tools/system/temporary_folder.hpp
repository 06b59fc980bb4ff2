#pragma once

#include <filesystem>

namespace firenet {

// A new, empty folder, which is removed with this object, or after a kill. Its path is absolute.
class TemporaryFolder {
 public:
  // Both throw IoError. The first makes it in TMPDIR.
  TemporaryFolder();
  explicit TemporaryFolder(const std::filesystem::path& parent);
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

// That of TMPDIR, or /tmp.
std::filesystem::path temporary_parent();

}  // namespace firenet
