#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "base/system/file.hpp"
#include "base/system/output_file.hpp"
#include "base/system/progress.hpp"
#include "engine/plugin/fingerprint.hpp"

namespace firenet {

// The files that a plug-in is made of, or reads as it runs. No output may replace them. Safe to
// share among threads.
class FilesInUse {
 public:
  // Each throws InputError if the file is an output.
  void add_source(const std::string& path) { add(path, sources_); }
  void add_read(const std::string& path) { add(path, read_); }

  // Of the libraries and the data that it has read so far, by their names without the folders.
  std::map<std::string, std::string> checksums() const;

 private:
  void add(const std::string& path, std::map<std::string, FileClaim>& files);

  mutable std::mutex mutex_;
  std::map<std::string, FileClaim> sources_;
  std::map<std::string, FileClaim> read_;
};

// The shared library of a plug-in.
struct LibraryFile {
  File file;
  // Its absolute path. Empty if it was compiled, and so lives on only as the open file.
  std::string path;
  Fingerprint fingerprint;
  std::shared_ptr<FilesInUse> files;
  std::string built_with;  // The compiler and its flags.
  // For a debug build, the sanitizers' libraries, which a process must have from its start.
  std::string preload = {};
};

enum class BuildFor { speed, debugging, steps };

// Compiles a source file, and shows what the compiler says. Throws InputError if that fails.
LibraryFile library_of(const std::string& path, BuildFor purpose, const Context& context);

}  // namespace firenet
