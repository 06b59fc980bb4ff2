#include "base/system/file_claim.hpp"

#include <filesystem>
#include <list>
#include <mutex>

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

}  // namespace firenet
