// Temporary folders and files, which neither an error nor a signal leaves behind.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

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

// For work in TMPDIR that has failed with these messages. Throws IoError if a full disk may be why.
void blame_full_disk(std::string_view messages);

// Throws IoError if no program in TMPDIR can be started.
void require_runnable_folder();

// That of TMPDIR, or /tmp.
std::filesystem::path temporary_parent();

// Temporary files that a signal must not leave behind.

// Removes its file when it ends, unless the file has been renamed.
class Leftover {
 public:
  explicit Leftover(std::string path);
  Leftover(const Leftover&) = delete;
  Leftover& operator=(const Leftover&) = delete;
  ~Leftover();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

// Removes the files of all that exist. Safe in a signal handler.
void remove_leftovers();

}  // namespace firenet
