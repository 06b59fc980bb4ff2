// What the code that starts processes shares.
#pragma once

#include <cstdint>
#include <span>

#include "base/system/file.hpp"

namespace firenet {

struct Link {
  File ours;  // Of a pipe, the end that reads.
  File theirs;
};

Link make_pipe();
// Messages keep their bounds, and each end sees when the other is closed.
Link make_sockets();

// A file without a name, ready to be read.
File file_in_memory(std::string_view bytes);

// In a fresh fork: moves up to eight descriptors to 0, 1, 2 and so on, and closes all others, or
// some other process's pipe would never end.
void keep_only(std::span<const int> descriptors);

// As far as the hard limit allows.
void set_soft_limit(int resource, std::uint64_t value);

}  // namespace firenet
