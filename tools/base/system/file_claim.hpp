#pragma once

#include <string>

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

}  // namespace firenet
