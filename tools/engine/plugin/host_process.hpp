#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "base/system/launcher.hpp"
#include "base/system/process.hpp"
#include "engine/plugin/host.hpp"
#include "engine/plugin/library_file.hpp"

namespace firenet {

// A host that died or hung, or a bulk call that did not fill exactly its answers.
struct HostFailure {
  Message cause;  // Such as "exited with status 3".
  bool has_timed_out = false;
};

// firenet's end of one host. The process starts with the first message, and again after a failure.
class HostProcess {
 public:
  // The time limit is for one call of the plug-in, and not for the life of the process.
  HostProcess(const LibraryFile& library, const RunLimits& limits);

  Exchange& exchange() { return *exchange_; }
  // Both throw HostFailure.
  PluginInfo start();
  double call(Call call);
  std::uint64_t peak_bytes() const { return process_ ? peak_bytes_of(process_id_) : 0; }
  void stop() { process_.reset(); }

 private:
  void check_written(const Call& call);
  void claim_files_read();
  void receive(void* reply, std::size_t size);

  const LibraryFile& library_;
  RunLimits limits_;
  std::string folder_ = std::filesystem::current_path();  // For a later start too.
  File memory_;
  MappedExchange exchange_;
  File socket_;
  std::optional<Supervised> process_;
  int process_id_ = 0;
  std::size_t bytes_claimed_ = 0;  // Of the paths in the exchange.
};

}  // namespace firenet
