// The container of every table. docs/table-format.md gives it byte by byte:
//
//   header | description | payload | a checksum for each block of the payload | a checksum of those
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "boards/census/census.hpp"
#include "core/index.hpp"

namespace firenet {

static_assert(std::endian::native == std::endian::little, "tables are used as they are stored");

inline constexpr std::uint64_t kBlockBytes = 1 << 16;
inline constexpr std::uint64_t kChecksumBytes = 8;
// Keeps the bits of a file within a word. Any disk is the tighter limit.
inline constexpr std::uint64_t kMostEntries = std::uint64_t{1} << 56;

// What a table holds: a measure of every board of a shape.
struct TableContents {
  Shape shape;
  Radix radix = kLayouts;
  std::string measure = "answer";
  std::optional<std::string> fingerprint = std::nullopt;  // Only a user's own measure has one.
  int least = 0;                                          // Of its values.
  int most = largest_answer(shape);
  std::optional<int> step_cells = std::nullopt;  // Of a compact table, if not the usual number.

  bool are_answers() const { return measure == "answer" && !fingerprint; }
  bool are_guards() const { return measure == "guards" && !fingerprint; }
  std::uint64_t last_index() const { return radix.last_index(shape); }
  // Its name in CSV and JSON, beside the index.
  std::string column() const { return measure == "index" ? "value" : measure; }
  std::string noun() const { return radix.with_holes() ? "board" : "layout"; }
};

// A value is the least one plus some gains. A flat table has an entry for each board, which is its
// only gain. A compact one reads the board in steps, and each entry also has the next state.
struct TableHeader : TableContents {
  bool is_compact = false;
  std::uint64_t entries = 0;
  int entry_bits = 0;  // A power of two.
  int gain_bits = 0;   // The low ones of an entry.

  // A table has the lowest version that can hold it, so that its bytes and its checksum never
  // change.
  std::uint32_t version() const {
    if (step_cells) return 3;
    return are_answers() && !radix.with_holes() ? 1 : 2;
  }
  // Its steps are the rows or the columns. Any other table takes the digits of the index.
  bool is_automaton() const { return is_compact && are_answers(); }
  bool reads_columns() const { return is_automaton() && shape.cols() != shape.narrow_side(); }
  int cells_in_step() const {
    if (!is_compact) return shape.cells();
    return are_answers() ? shape.narrow_side() : step_cells.value_or(radix.with_holes() ? 3 : 4);
  }
  int steps() const { return (shape.cells() - 1) / cells_in_step() + 1; }
  std::uint64_t entries_of_a_state() const { return radix.fillings(cells_in_step()); }
  std::uint64_t states() const { return entries / entries_of_a_state(); }
  std::uint64_t gain_mask() const { return (std::uint64_t{1} << gain_bits) - 1; }

  std::uint64_t payload_bytes() const { return (entries * entry_bits + 7) / 8; }
  std::uint64_t blocks() const { return (payload_bytes() + kBlockBytes - 1) / kBlockBytes; }
  std::uint64_t file_bytes() const;
};

// For up to kMostEntries boards.
TableHeader flat_header(const TableContents& contents);

// With its description, so the payload comes next.
std::string encode_header(const TableHeader& header);
// Takes the start of a file. Throws InputError or DamageError, as Table's constructor does.
TableHeader decode_header(std::string_view bytes, const std::string& name);

// The checksum of block `number` of the payload, or, with the number of blocks, of their checksums.
// Its seed ties the bytes to their header and to their place.
std::uint64_t block_checksum(std::string_view bytes, std::string_view header, std::uint64_t number);

template <class Value>
std::string_view bytes_in(std::span<const Value> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

std::uint64_t read_checksum(std::string_view bytes, std::uint64_t offset);

}  // namespace firenet
