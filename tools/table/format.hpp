// The container of both kinds of table. docs/tables.md gives it byte by byte:
//
//   header | payload | a checksum for each block of the payload | a checksum of those checksums
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <firenet/shape.hpp>

namespace firenet {

static_assert(std::endian::native == std::endian::little, "tables are mapped as they are stored");

inline constexpr std::uint32_t kTableVersion = 1;
inline constexpr std::uint64_t kHeaderBytes = 64;
inline constexpr std::uint64_t kBlockBytes = 1 << 16;
inline constexpr std::uint64_t kChecksumBytes = 8;
// Keeps the size of a file within 64 bits. Any disk is the tighter limit.
inline constexpr int kMaxFlatCells = 60;

enum class TableKind : std::uint32_t { flat = 0, compact = 1 };

struct TableHeader {
  TableKind kind;
  Shape shape;
  std::uint64_t entries;  // Answers, or transitions.

  int entry_bits() const;
  std::uint64_t payload_bytes() const { return entries / 2 * entry_bits() / 4; }
  std::uint64_t blocks() const { return (payload_bytes() + kBlockBytes - 1) / kBlockBytes; }
  std::uint64_t file_bytes() const {
    return kHeaderBytes + payload_bytes() + (blocks() + 1) * kChecksumBytes;
  }
};

TableHeader flat_header(Shape shape);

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
