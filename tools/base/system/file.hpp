// This folder is all that firenet asks of the operating system: files, child processes, compilers
// and threads. It also has the messages and the progress of long work. It knows no board.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace firenet {

// Throws IoError("cannot ACTION NAME: what errno says").
[[noreturn]] void throw_io_error(std::string_view action, std::string_view name);

// An open file descriptor, with the name that its errors give.
class File {
 public:
  File() = default;
  File(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}
  File(File&& other) noexcept { *this = std::move(other); }
  File& operator=(File&& other) noexcept;
  ~File();

  // "-" is standard input.
  static File open_for_reading(const std::string& path);

  int descriptor() const { return descriptor_; }
  bool is_open() const { return descriptor_ >= 0; }
  const std::string& name() const { return name_; }

  // Waits for at least one byte. Returns how many were read: 0 at the end of the file.
  std::size_t read_some(std::span<char> buffer) const;
  // Throws LimitError if there are more than `limit` bytes.
  std::string read_all(std::size_t limit) const;
  // Of a regular file. It throws IoError for any other.
  std::uint64_t size() const;
  // Fills the buffer from that place, unless the file ends first. Returns how many bytes it read.
  std::size_t read_at(std::uint64_t offset, std::span<char> buffer) const;
  // All of a regular file, wherever the last read ended.
  std::string contents() const;
  void write_all(std::string_view bytes) const;

 private:
  int descriptor_ = -1;
  std::string name_;
};

}  // namespace firenet
