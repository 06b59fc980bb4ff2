#include "system/output_file.hpp"

#include <fcntl.h>
#include <random>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <fmt/format.h>

#include <firenet/error.hpp>

namespace firenet {
namespace {

constexpr std::size_t kBufferBytes = 1 << 16;

// These name a descriptor that is already open, even when a regular file is behind it.
bool names_descriptor(std::string_view path) {
  return path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/") ||
         path.starts_with("/proc/self/fd/");
}

// Random, since process numbers repeat, in containers and among the nodes of a cluster.
std::string temporary_name(const std::filesystem::path& target) {
  std::random_device random;
  return fmt::format("{}.{:08x}{:08x}.tmp", target.string(), random(), random());
}

}  // namespace

OutputFile::OutputFile(const std::string& path) : claim_(path, FileClaim::Use::write, "an output") {
  if (path.empty()) throw InputError("the name of an output file is empty");
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (path == "-") {
    file_ = File(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0), "standard output");
  } else if (exists && (!S_ISREG(old.st_mode) || names_descriptor(path))) {
    file_ = File(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), path);
  } else if (exists ? access(path.c_str(), W_OK) == 0 : errno == ENOENT) {
    open_temporary(path);
    if (exists && file_.is_open()) fchmod(file_.descriptor(), old.st_mode & 0777);
  }
  if (!file_.is_open()) throw_io_error("write", path == "-" ? file_.name() : path);
}

void OutputFile::open_temporary(const std::string& path) {
  // Through a symbolic link, the file is replaced and the link stays.
  target_ = std::filesystem::weakly_canonical(std::filesystem::absolute(path));
  file_ = File(open(target_.parent_path().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666), path);
  if (file_.is_open()) return;
  temporary_.emplace(temporary_name(target_));
  file_ = File(open(temporary_->path().c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666), path);
}

void OutputFile::write(std::string_view bytes) {
  if (buffer_.size() + bytes.size() > kBufferBytes) flush();
  if (bytes.size() > kBufferBytes) {
    file_.write_all(bytes);
  } else {
    buffer_ += bytes;
  }
}

void OutputFile::flush() {
  file_.write_all(buffer_);
  buffer_.clear();
}

void OutputFile::commit() {
  flush();
  if (is_direct()) return;
  if (fsync(file_.descriptor()) != 0) throw_io_error("write", file_.name());
  if (!temporary_) {
    const std::string self = fmt::format("/proc/self/fd/{}", file_.descriptor());
    temporary_.emplace(temporary_name(target_));
    if (linkat(AT_FDCWD, self.c_str(), AT_FDCWD, temporary_->path().c_str(), AT_SYMLINK_FOLLOW) !=
        0) {
      throw_io_error("write", file_.name());
    }
  }
  if (rename(temporary_->path().c_str(), target_.c_str()) != 0)
    throw_io_error("write", file_.name());
}

bool OutputFile::is_terminal() const { return isatty(file_.descriptor()) != 0; }

std::uint64_t OutputFile::free_space() const {
  struct statvfs disk{};
  if (is_direct() || fstatvfs(file_.descriptor(), &disk) != 0) return UINT64_MAX;
  return std::uint64_t{disk.f_bavail} * disk.f_frsize;
}

}  // namespace firenet
