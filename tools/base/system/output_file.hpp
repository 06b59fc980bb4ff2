#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <sys/types.h>

#include "base/system/file.hpp"
#include "base/system/temporary.hpp"

namespace firenet {

// Says that a file is in use, for as long as this object lives. It keeps any output from replacing
// an input, or another output. Many threads may make claims at once.
class FileClaim {
 public:
  enum class Use { read, write };

  // `role` is what an error calls the file, such as "--plugin". Throws InputError if the file has
  // another claim, and one of the two is to write it.
  FileClaim(std::string path, Use use, std::string role);
  FileClaim(const FileClaim&) = delete;
  FileClaim& operator=(const FileClaim&) = delete;
  ~FileClaim();

 private:
  std::string path_;
  Use use_;
  std::string role_;
};

// Buffered output that appears under its name only at commit(), so that a failure never harms an
// existing file. Until then the file has no name, and even a kill leaves nothing behind; on a file
// system that cannot do that, it is called NAME.RANDOM.tmp. Devices, pipes and standard output
// ("-") are written directly. It never replaces a file that has a FileClaim.
class OutputFile {
 public:
  explicit OutputFile(const std::string& path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view bytes);
  void flush();
  void commit();

  bool is_direct() const { return target_.empty(); }
  bool is_terminal() const;
  // Unless is_direct(), what was flushed can be read back from this.
  const File& file() const { return file_; }
  // The bytes that still fit the disk. No limit if is_direct().
  std::uint64_t free_space() const;

 private:
  void open_temporary(const std::string& path, mode_t mode);

  FileClaim claim_;
  File file_;
  std::filesystem::path target_;
  std::optional<Leftover> temporary_;
  std::string buffer_;
};

}  // namespace firenet
