#include "base/system/temporary.hpp"

#include <array>
#include <atomic>
#include <cstdlib>
#include <fcntl.h>
#include <random>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include <fmt/format.h>

#include <firenet/error.hpp>

#include "base/system/launcher.hpp"

namespace firenet {

std::filesystem::path temporary_parent() {
  const char* chosen = std::getenv("TMPDIR");
  return chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
}

// A compiler removes its files when it fails, so some room may be free again. A student can forge a
// message, but not the failure to take that room, which also shows a quota.
void blame_full_disk(std::string_view messages) {
  constexpr off_t kLittleRoom = 64 << 20;
  constexpr off_t kNoRoom = 64 << 10;
  const auto says = [&](std::string_view text) { return messages.find(text) != messages.npos; };
  const off_t room = says("No space left") || says("Disk quota exceeded") ? kLittleRoom : kNoRoom;
  std::string path = temporary_parent() / "firenet-XXXXXX";
  const File probe(mkostemp(path.data(), O_CLOEXEC), path);
  const int error = probe.is_open() && unlink(path.c_str()) == 0
                        ? posix_fallocate(probe.descriptor(), 0, room)
                        : errno;
  if (error != ENOSPC && error != EDQUOT) return;
  throw IoError(fmt::format("{} is full; free some room there, or set TMPDIR to another folder",
                            temporary_parent().string()));
}

void require_runnable_folder() {
  struct statvfs disk{};
  if (statvfs(temporary_parent().c_str(), &disk) != 0 || (disk.f_flag & ST_NOEXEC) == 0) return;
  throw IoError(fmt::format(
      "{} is mounted noexec, so nothing that is built there can run; set TMPDIR to another folder",
      temporary_parent().string()));
}

TemporaryFolder::TemporaryFolder() : TemporaryFolder(temporary_parent()) {}

// The launcher learns the name first, so that at no moment a kill could leave the folder behind.
TemporaryFolder::TemporaryFolder(const std::filesystem::path& parent) {
  std::random_device random;
  path_ =
      std::filesystem::absolute(parent) / fmt::format("firenet-{:08x}{:08x}", random(), random());
  set_removed_after_exit(path_, true);
  if (mkdir(path_.c_str(), 0700) == 0) return;
  const std::string cause = std::generic_category().message(errno);
  set_removed_after_exit(path_, false);
  throw IoError(fmt::format(
      "cannot make a folder in {}: {}{}", parent.string(), cause,
      parent == temporary_parent() ? "; set TMPDIR to a folder that you can write in" : ""));
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
  try {
    set_removed_after_exit(path_, false);
  } catch (const IoError&) {  // NOLINT(bugprone-empty-catch): it then removes what is gone.
  }
}

namespace {

// No command has more than a few files open for writing.
std::array<std::atomic<const char*>, 16> paths;

void replace_one(const char* old_path, const char* new_path) {
  for (std::atomic<const char*>& slot : paths) {
    if (const char* expected = old_path; slot.compare_exchange_strong(expected, new_path)) return;
  }
}

}  // namespace

Leftover::Leftover(std::string path) : path_(std::move(path)) {
  replace_one(nullptr, path_.c_str());
}

Leftover::~Leftover() {
  unlink(path_.c_str());
  replace_one(path_.c_str(), nullptr);
}

void remove_leftovers() {
  for (const char* path : paths) {
    if (path != nullptr) unlink(path);
  }
}

}  // namespace firenet
