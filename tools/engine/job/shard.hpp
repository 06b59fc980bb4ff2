#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "boards/space/part.hpp"

namespace firenet {

// Part `index` of `count` nearly equal, consecutive parts, counted from 0.
struct Shard {
  static constexpr std::uint64_t kMaxCount = 1'000'000'000;

  std::uint64_t index = 0;
  std::uint64_t count = 1;

  Range range_of(std::uint64_t size) const;
  bool operator==(const Shard&) const = default;
};

// "K/N"
std::string to_string(Shard shard);

// "K/N", or "auto" for the place that Open MPI, MPICH or Slurm gave this process.
Shard parse_shard(std::string_view text);

}  // namespace firenet
