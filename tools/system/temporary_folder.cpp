#include "system/temporary_folder.hpp"

#include <cerrno>
#include <cstdlib>

#include <fmt/format.h>

#include <firenet/error.hpp>

namespace firenet {

TemporaryFolder::TemporaryFolder() {
  const char* chosen = std::getenv("TMPDIR");
  const std::string parent = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  std::string name = std::filesystem::absolute(parent) / "firenet-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw IoError(
        fmt::format("cannot make a folder in {}: {}; set TMPDIR to a folder that you can write in",
                    parent, std::generic_category().message(errno)));
  }
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace firenet
