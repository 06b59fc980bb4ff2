#include "base/system/output_file.hpp"

#include <array>
#include <fcntl.h>
#include <list>
#include <mutex>
#include <random>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <fmt/format.h>

#include <firenet/error.hpp>

#include "base/system/message.hpp"

namespace firenet {
namespace {

std::mutex claims_mutex;

// Never destroyed, since a claim may outlive it at the exit.
std::list<const FileClaim*>& all_claims() {
  static auto* const claims = new std::list<const FileClaim*>();
  return *claims;
}

// Writing to a device or a pipe replaces nothing.
bool would_replace(const std::string& written, const std::string& other) {
  namespace fs = std::filesystem;
  if (written.empty() || written == "-" || other.empty() || other == "-") return false;
  std::error_code ignored;
  if (fs::exists(written, ignored)) {
    return fs::is_regular_file(written, ignored) && fs::equivalent(written, other, ignored);
  }
  const auto resolved = [&](const std::string& path) {
    return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
  };
  return resolved(written) == resolved(other);
}

}  // namespace

FileClaim::FileClaim(std::string path, Use use, std::string role)
    : path_(std::move(path)), use_(use), role_(std::move(role)) {
  const std::scoped_lock lock(claims_mutex);
  for (const FileClaim* earlier : all_claims()) {
    const FileClaim& writer = use_ == Use::write ? *this : *earlier;
    const FileClaim& other = use_ == Use::write ? *earlier : *this;
    if (writer.use_ != Use::write || !would_replace(writer.path_, other.path_)) continue;
    throw input_error("{} would replace {}, which is also {}; give it another name", writer.role_,
                      writer.path_, other.role_);
  }
  all_claims().push_back(this);
}

FileClaim::~FileClaim() {
  const std::scoped_lock lock(claims_mutex);
  all_claims().remove(this);
}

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

// Gives a new file the owner, the group and the permissions of the one that it will replace. Only
// root can give a file away, and only a member can give it to a group. If the group changes, the
// new group and all others may do only what both could do before.
void copy_access(const std::string& path, const struct stat& old, int file) {
  constexpr const char* kAccessList = "system.posix_acl_access";
  const bool keeps_group = fchown(file, old.st_uid, old.st_gid) == 0 ||
                           fchown(file, static_cast<uid_t>(-1), old.st_gid) == 0;
  std::array<char, 4096> list{};
  const ssize_t size = getxattr(path.c_str(), kAccessList, list.data(), list.size());
  fremovexattr(file, kAccessList);  // The folder may have given it one.
  if (size > 0) {
    // The list holds the permissions too. Without it, the file stays its owner's alone.
    if (keeps_group) fsetxattr(file, kAccessList, list.data(), size, 0);
    return;
  }
  const mode_t of_both = old.st_mode >> 3 & old.st_mode & 07;
  fchmod(file, keeps_group ? old.st_mode & 0777 : (old.st_mode & 0700) | of_both << 3 | of_both);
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
    open_temporary(path, exists ? 0600 : 0666);
    if (exists && file_.is_open()) copy_access(path, old, file_.descriptor());
  }
  if (!file_.is_open()) throw_io_error("write", path == "-" ? file_.name() : path);
}

void OutputFile::open_temporary(const std::string& path, mode_t mode) {
  // Through a symbolic link, the file is replaced and the link stays.
  target_ = std::filesystem::weakly_canonical(std::filesystem::absolute(path));
  file_ = File(open(target_.parent_path().c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, mode), path);
  if (file_.is_open()) return;
  temporary_.emplace(temporary_name(target_));
  file_ = File(open(temporary_->path().c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode), path);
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
