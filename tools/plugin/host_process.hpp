#pragma once

#include <sys/types.h>

#include <string>

#include "plugin/host.hpp"
#include "plugin/library_file.hpp"

namespace firenet {

// A host that died or hung. The text says how, such as "exited with status 3".
struct HostFailure {
  std::string deed;
};

// firenet's end of one host. The process starts with the first message, and again after a failure.
class HostProcess {
 public:
  // A board may take `seconds`.
  HostProcess(const LibraryFile& library, double seconds);
  HostProcess(const HostProcess&) = delete;
  HostProcess& operator=(const HostProcess&) = delete;
  ~HostProcess();

  Exchange& exchange() { return *exchange_; }
  // Both throw HostFailure.
  Greeting start();
  double call(const Call& call);

 private:
  void receive(void* message, std::size_t size);
  int stop();

  const LibraryFile& library_;
  double seconds_;
  Exchange* exchange_;
  File socket_;
  pid_t process_ = 0;
};

}  // namespace firenet
