// The entries of a flat table. Where they are packed, the even index has the low half of a byte.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <firenet/solver.hpp>

#include "table/format.hpp"

namespace firenet {

constexpr std::uint8_t packed_entry(std::uint8_t byte, std::uint64_t index) {
  return (byte >> (index % 2 * 4)) & 0xf;
}

// Writes two answers for each byte.
void unpack_entries(std::span<const std::uint8_t> bytes, std::uint8_t* answers);

// Block `block` of the payload of a flat table.
std::vector<std::uint8_t> solve_block(const TableHeader& header, const Solver& solver,
                                      std::uint64_t block);

}  // namespace firenet
