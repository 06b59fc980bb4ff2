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

// An entry never straddles two words. This reads the entry's whole word, so the payload must be
// readable up to the end of the word that holds its last entry.
inline std::uint64_t entry_at(const char* payload, std::uint64_t number, int bits) {
  const std::uint64_t first_bit = number * bits;
  const std::uint64_t mask = ~std::uint64_t{0} >> (64 - bits);
  std::uint64_t word = 0;
  std::memcpy(&word, payload + first_bit / 64 * sizeof word, sizeof word);
  return (word >> (first_bit % 64)) & mask;
}

// Entry is std::uint8_t or std::uint64_t. Every entry must fit into that many bits.
template <class Entry>
std::string pack_entries(std::span<const Entry> entries, int bits);

// For entries of four bits. Each byte gives two answers.
void unpack_entries(std::string_view bytes, std::uint8_t* answers);

// The indices of the entries in that block of the payload.
Range entries_in_block(const TableHeader& header, std::uint64_t block);
// That block of a flat table of answers.
std::string solve_block(const TableHeader& header, const Solver& solver, std::uint64_t block);

// Writes a table in the bin format, and makes the blocks of its payload in parallel. Only
// build_table() checks it.
void write_table(OutputFile& file, const TableHeader& header,
                 const std::function<std::string(std::uint64_t)>& make_block,
                 const Context& context);

}  // namespace firenet
