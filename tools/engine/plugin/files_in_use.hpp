#pragma once

#include <map>
#include <mutex>
#include <string>

#include "base/system/output_file.hpp"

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

}  // namespace firenet
