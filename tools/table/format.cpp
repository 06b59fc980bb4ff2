#include "table/format.hpp"

#include <array>
#include <cassert>
#include <cstddef>
#include <cstring>

#include <fmt/format.h>
#include <xxhash.h>

#include <firenet/layout.hpp>

#include "census/board_count.hpp"
#include "system/message.hpp"

namespace firenet {
namespace {

constexpr std::array<char, 8> kMagic = {'\x89', 'F', 'I', 'R', 'E', 'N', 'E', 'T'};
// A transition has 24 bits for its state.
constexpr std::uint64_t kMostStates = 1 << 24;

// Every version keeps the magic number, the version and the checksum where they are.
struct StoredHeader {
  std::array<char, 8> magic;
  std::uint32_t version;
  std::uint32_t kind;
  std::uint32_t rows;
  std::uint32_t cols;
  std::uint32_t entry_bits;
  std::uint32_t block_bytes;
  std::uint64_t entries;
  std::array<std::uint64_t, 2> zero;
  std::uint64_t checksum;

  std::uint64_t right_checksum() const {
    return XXH3_64bits(this, offsetof(StoredHeader, checksum));
  }
};
static_assert(sizeof(StoredHeader) == kHeaderBytes);

bool describes_a_table(const StoredHeader& stored) {
  const std::uint64_t cells = std::uint64_t{stored.rows} * stored.cols;
  if (cells == 0 || cells > kMaxLayoutCells) return false;
  if (static_cast<TableKind>(stored.kind) == TableKind::flat) {
    return cells <= kMaxFlatCells && stored.entries == std::uint64_t{1} << cells;
  }
  const std::uint64_t rows_of_a_state = std::uint64_t{1} << std::min(stored.rows, stored.cols);
  return static_cast<TableKind>(stored.kind) == TableKind::compact && stored.entries > 0 &&
         stored.entries % rows_of_a_state == 0 && stored.entries / rows_of_a_state <= kMostStates;
}

}  // namespace

int TableHeader::entry_bits() const {
  if (kind == TableKind::compact) return 32;
  return largest_answer(shape) < 16 ? 4 : 8;
}

TableHeader flat_header(Shape shape) {
  assert(shape.cells() <= kMaxFlatCells);
  return {TableKind::flat, shape, last_index(shape) + 1};
}

std::string encode_header(const TableHeader& header) {
  StoredHeader stored{.magic = kMagic,
                      .version = kTableVersion,
                      .kind = static_cast<std::uint32_t>(header.kind),
                      .rows = static_cast<std::uint32_t>(header.shape.rows()),
                      .cols = static_cast<std::uint32_t>(header.shape.cols()),
                      .entry_bits = static_cast<std::uint32_t>(header.entry_bits()),
                      .block_bytes = kBlockBytes,
                      .entries = header.entries,
                      .zero = {},
                      .checksum = 0};
  stored.checksum = stored.right_checksum();
  return std::string(bytes_in<StoredHeader>({&stored, 1}));
}

TableHeader decode_header(std::string_view bytes, const std::string& name) {
  const std::string_view magic(kMagic.data(), kMagic.size());
  if (bytes.size() < kHeaderBytes && bytes.starts_with(magic.substr(0, bytes.size()))) {
    throw DamageError(fmt::format("{} is truncated: it ends within its header", name));
  }
  StoredHeader stored{};
  if (bytes.size() >= kHeaderBytes) std::memcpy(&stored, bytes.data(), kHeaderBytes);
  // With the right magic number put in, the checksum tells a damaged table from a foreign file.
  stored.magic = kMagic;
  const bool is_intact = stored.checksum == stored.right_checksum();
  if (!is_intact && !bytes.starts_with(magic)) {
    throw input_error("{} is no firenet table; 'firenet table build' writes one, in its bin format",
                      name);
  }
  if (!is_intact || !bytes.starts_with(magic)) {
    throw DamageError(fmt::format("{} is damaged: its header fails its checksum", name));
  }
  if (stored.version > kTableVersion) {
    throw input_error("{} is a version {} table, and this firenet reads up to {}; upgrade firenet",
                      name, stored.version, kTableVersion);
  }
  if (describes_a_table(stored)) {
    const TableHeader header{static_cast<TableKind>(stored.kind),
                             Shape(static_cast<int>(stored.rows), static_cast<int>(stored.cols)),
                             stored.entries};
    if (bytes.starts_with(encode_header(header))) return header;
  }
  throw DamageError(fmt::format("{} is damaged: its header describes no table", name));
}

std::uint64_t block_checksum(std::string_view bytes, std::string_view header,
                             std::uint64_t number) {
  const std::uint64_t seed = read_checksum(header, offsetof(StoredHeader, checksum)) + number;
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::uint64_t read_checksum(std::string_view bytes, std::uint64_t offset) {
  std::uint64_t checksum = 0;
  std::memcpy(&checksum, bytes.data() + offset, kChecksumBytes);
  return checksum;
}

}  // namespace firenet
