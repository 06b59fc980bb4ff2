#include "base/system/file.hpp"

#include <array>
#include <cerrno>
#include <fcntl.h>
#include <sys/stat.h>
#include <system_error>
#include <unistd.h>

#include <fmt/format.h>

#include "base/system/message.hpp"

namespace firenet {

void throw_io_error(std::string_view action, std::string_view name) {
  const std::string cause = std::generic_category().message(errno);
  throw IoError(fmt::format("cannot {} {}: {}", action, name, cause));
}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(name_, other.name_);
  return *this;
}

File::~File() {
  if (is_open()) close(descriptor_);
}

File File::open_for_reading(const std::string& path) {
  File file = path == "-" ? File(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0), "<stdin>")
                          : File(open(path.c_str(), O_RDONLY | O_CLOEXEC), path);
  if (!file.is_open()) throw_io_error("open", file.name());
  return file;
}

std::size_t File::read_some(std::span<char> buffer) const {
  for (;;) {
    const ssize_t count = read(descriptor_, buffer.data(), buffer.size());
    if (count >= 0) return count;
    if (errno != EINTR) throw_io_error("read", name_);
  }
}

std::string File::read_all(std::size_t limit) const {
  std::string bytes;
  std::array<char, 1 << 14> buffer;
  while (const std::size_t count = read_some(buffer)) {
    bytes.append(buffer.data(), count);
    if (bytes.size() > limit) {
      throw limit_error("{} is larger than the {} MiB that such a file can have", name_,
                        limit >> 20);
    }
  }
  return bytes;
}

std::uint64_t File::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0) throw_io_error("read", name_);
  if (!S_ISREG(status.st_mode))
    throw IoError(fmt::format("cannot read {}: it is not a regular file", name_));
  return status.st_size;
}

std::size_t File::read_at(std::uint64_t offset, std::span<char> buffer) const {
  std::size_t done = 0;
  while (done < buffer.size()) {
    const ssize_t count =
        pread(descriptor_, &buffer[done], buffer.size() - done, static_cast<off_t>(offset + done));
    if (count == 0) break;
    if (count < 0 && errno != EINTR) throw_io_error("read", name_);
    if (count > 0) done += count;
  }
  return done;
}

std::string File::contents() const {
  std::string bytes(size(), '\0');
  bytes.resize(read_at(0, bytes));
  return bytes;
}

void File::write_all(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) throw_io_error("write", name_);
    if (count > 0) bytes.remove_prefix(count);
  }
}

}  // namespace firenet
