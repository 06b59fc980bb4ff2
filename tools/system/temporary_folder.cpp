#include "system/temporary_folder.hpp"

#include <cstdlib>
#include <random>
#include <sys/stat.h>

#include <fmt/format.h>

#include <firenet/error.hpp>

#include "system/launcher.hpp"

namespace firenet {

std::filesystem::path temporary_parent() {
  const char* chosen = std::getenv("TMPDIR");
  return chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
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

}  // namespace firenet
