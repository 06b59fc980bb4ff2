#include "commands/table/format.hpp"

#include <array>
#include <cassert>
#include <cstddef>
#include <cstring>

#include <fmt/format.h>
#include <xxhash.h>

#include "automaton/row_table.hpp"
#include "base/system/message.hpp"
#include "base/text/json.hpp"
#include "base/text/printable.hpp"

namespace firenet {
namespace {

constexpr std::array<char, 8> kMagic = {'\x89', 'F', 'I', 'R', 'E', 'N', 'E', 'T'};
constexpr std::uint32_t kNewestTableVersion = 3;
constexpr std::size_t kHeaderBytes = 64;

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
  std::uint64_t description_bytes;  // This and the next are zero in version 1.
  std::uint64_t description_checksum;
  std::uint64_t checksum;

  std::uint64_t right_checksum() const {
    return XXH3_64bits(this, offsetof(StoredHeader, checksum));
  }
};
static_assert(sizeof(StoredHeader) == kHeaderBytes);

// What the versions after 1 add. Blanks after it keep the entries aligned.
std::string description_of(const TableHeader& header) {
  if (header.version() == 1) return "";
  Json json = {{"measure", header.measure},
               {"with_holes", header.radix.with_holes()},
               {"least", header.least},
               {"most", header.most},
               {"gain_bits", header.gain_bits}};
  if (header.fingerprint) json["fingerprint"] = *header.fingerprint;
  if (header.step_cells) json["step_cells"] = *header.step_cells;
  const std::string text = json.dump();
  return text + std::string(kHeaderBytes - text.size() % kHeaderBytes, ' ');
}

bool has_possible_entries(const TableHeader& header) {
  const std::uint64_t last = header.last_index();
  if (header.least > header.most) return false;
  if (!header.is_compact)
    return last < kMostEntries && encode_header(flat_header(header)) == encode_header(header);
  if (header.is_automaton() && header.cells_in_step() > widest_row_table(header.radix))
    return false;
  if (header.version() == 1 && header.entry_bits != 32) return false;
  return std::has_single_bit<unsigned>(header.entry_bits) && header.entry_bits <= 64 &&
         header.gain_bits >= 0 && header.gain_bits <= std::min(header.entry_bits, 32) &&
         header.entries > 0 && header.entries % header.entries_of_a_state() == 0 &&
         header.states() <= (header.is_automaton() ? 1U << 24 : UINT32_MAX);
}

// Throws if a field is missing, or is past a limit.
std::optional<TableHeader> header_of(const StoredHeader& stored, std::string_view description) {
  TableHeader header{{Shape(static_cast<int>(stored.rows), static_cast<int>(stored.cols))},
                     stored.kind == 1,
                     stored.entries,
                     static_cast<int>(stored.entry_bits),
                     stored.kind == 1 ? 8 : static_cast<int>(stored.entry_bits)};
  if (stored.version > 1) {
    const Json json = Json::parse(description);
    header.measure = printable(json.at("measure").get<std::string>());
    header.radix = Radix(json.at("with_holes").get<bool>());
    header.gain_bits = json.at("gain_bits");
    if (json.contains("fingerprint")) header.fingerprint = json["fingerprint"].get<std::string>();
    if (!header.are_answers()) {
      header.least = json.at("least");
      header.most = json.at("most");
      if (header.is_compact && json.contains("step_cells"))
        header.step_cells = std::clamp(json["step_cells"].get<int>(), 1, 4);
    }
  }
  return has_possible_entries(header) ? std::optional(header) : std::nullopt;
}

}  // namespace

std::uint64_t TableHeader::file_bytes() const {
  return encode_header(*this).size() + payload_bytes() + (blocks() + 1) * kChecksumBytes;
}

TableHeader flat_header(const TableContents& contents) {
  assert(contents.last_index() < kMostEntries);
  TableHeader header{contents, false, contents.last_index() + 1};
  const auto range = static_cast<std::uint32_t>(std::int64_t{contents.most} - contents.least);
  const auto bits = static_cast<int>(std::bit_ceil<unsigned>(std::bit_width(range)));
  header.entry_bits = header.gain_bits = header.version() == 1 ? std::max(bits, 4) : bits;
  return header;
}

std::string encode_header(const TableHeader& header) {
  const std::string description = description_of(header);
  StoredHeader stored{
      .magic = kMagic,
      .version = header.version(),
      .kind = header.is_compact ? 1U : 0U,
      .rows = static_cast<std::uint32_t>(header.shape.rows()),
      .cols = static_cast<std::uint32_t>(header.shape.cols()),
      .entry_bits = static_cast<std::uint32_t>(header.entry_bits),
      .block_bytes = kBlockBytes,
      .entries = header.entries,
      .description_bytes = description.size(),
      .description_checksum =
          description.empty() ? 0 : XXH3_64bits(description.data(), description.size()),
      .checksum = 0};
  stored.checksum = stored.right_checksum();
  return std::string(bytes_in<StoredHeader>({&stored, 1})) + description;
}

TableHeader decode_header(std::string_view bytes, const std::string& name) {
  const auto damage = [&](std::string_view cause) {
    return DamageError(fmt::format("{} is {}", name, cause));
  };
  const std::string_view magic(kMagic.data(), kMagic.size());
  if (bytes.size() < kHeaderBytes && bytes.starts_with(magic.substr(0, bytes.size())))
    throw damage("truncated: it ends within its header");
  StoredHeader stored{};
  if (bytes.size() >= kHeaderBytes) std::memcpy(&stored, bytes.data(), kHeaderBytes);
  // With the right magic number put in, the checksum tells a damaged table from a foreign file.
  stored.magic = kMagic;
  const bool is_intact = stored.checksum == stored.right_checksum();
  if (!is_intact && !bytes.starts_with(magic)) {
    throw input_error("{} is no firenet table; 'firenet table build' writes one, in its bin format",
                      name);
  }
  if (!is_intact || !bytes.starts_with(magic))
    throw damage("damaged: its header fails its checksum");
  if (stored.version > kNewestTableVersion) {
    throw input_error("{} is a version {} table, and this firenet reads up to {}; upgrade firenet",
                      name, stored.version, kNewestTableVersion);
  }
  const std::string_view description = bytes.substr(kHeaderBytes, stored.description_bytes);
  if (stored.version > 1) {
    if (description.size() < stored.description_bytes)
      throw damage("truncated: it ends within its description");
    if (XXH3_64bits(description.data(), description.size()) != stored.description_checksum)
      throw damage("damaged: its description fails its checksum");
  }
  try {
    const std::optional<TableHeader> header = header_of(stored, description);
    if (header && bytes.starts_with(encode_header(*header))) return *header;
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it gets the error below.
  }
  throw damage("damaged: its header describes no table");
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
