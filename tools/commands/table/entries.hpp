// Entries of 1 to 64 bits, packed from the low bit of each byte.
#pragma once

#include <cstdint>
#include <cstring>
#include <functional>
#include <span>
#include <string>

#include "base/system/output_file.hpp"
#include "base/system/progress.hpp"
#include "commands/table/format.hpp"
#include "core/batch.hpp"

namespace firenet {

// It reads the entry's whole word, which may reach past the last entry.
inline std::uint64_t entry_at(const char* payload, std::uint64_t number, int bits) {
  std::uint64_t word = 0;
  std::memcpy(&word, payload + number * bits / 64 * sizeof word, sizeof word);
  return word >> number * bits % 64 & ~std::uint64_t{0} >> (64 - bits);
}

// For std::uint8_t and std::uint64_t. Each entry fits the bits.
template <class Entry>
std::string pack_entries(std::span<const Entry> entries, int bits);

// Entries of four bits: it writes two answers for each byte.
void unpack_entries(std::string_view bytes, std::uint8_t* answers);

// The indices of the entries in that block of the payload.
Range entries_in_block(const TableHeader& header, std::uint64_t block);
// That block of a flat table of answers.
std::string solve_block(const TableHeader& header, const Solver& solver, std::uint64_t block);

// Tables in the bin format, unchecked. build.hpp adds the check.

// The blocks of the payload are made in parallel.
void write_table(OutputFile& file, const TableHeader& header,
                 const std::function<std::string(std::uint64_t)>& make_block, int threads,
                 Progress& progress);

}  // namespace firenet
