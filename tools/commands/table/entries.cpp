#include "commands/table/entries.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "base/system/threads.hpp"

namespace firenet {
namespace {

// With the width as a constant, the compiler uses vectors.
template <int Bits, class Entry>
void pack_into_bytes(const Entry* __restrict entries, std::size_t count, char* __restrict bytes) {
  constexpr std::size_t kInByte = 8 / Bits;
  const auto byte_of = [&](std::size_t i, std::size_t some) {
    std::uint8_t byte = 0;
    for (std::size_t k = 0; k < some; ++k)
      byte |= static_cast<std::uint8_t>(entries[i * kInByte + k] << k * Bits);
    return static_cast<char>(byte);
  };
  for (std::size_t i = 0; i < count / kInByte; ++i) bytes[i] = byte_of(i, kInByte);
  if (count % kInByte != 0) bytes[count / kInByte] = byte_of(count / kInByte, count % kInByte);
}

}  // namespace

template <class Entry>
std::string pack_entries(std::span<const Entry> entries, int bits) {
  std::string bytes((entries.size() * bits + 7) / 8, '\0');
  if (bits <= 8) {
    const auto pack = bits == 1   ? pack_into_bytes<1, Entry>
                      : bits == 2 ? pack_into_bytes<2, Entry>
                      : bits == 4 ? pack_into_bytes<4, Entry>
                                  : pack_into_bytes<8, Entry>;
    pack(entries.data(), entries.size(), bytes.data());
    return bytes;
  }
  for (std::size_t i = 0; const std::uint64_t entry : entries)
    std::memcpy(&bytes[i++ * bits / 8], &entry, bits / 8);
  return bytes;
}
template std::string pack_entries(std::span<const std::uint8_t>, int);
template std::string pack_entries(std::span<const std::uint64_t>, int);

void unpack_entries(std::string_view bytes, std::uint8_t* answers) {
  for (const std::uint8_t byte : bytes) {
    *answers++ = byte & 0xf;
    *answers++ = byte >> 4;
  }
}

Range entries_in_block(const TableHeader& header, std::uint64_t block) {
  const std::uint64_t each = kBlockBytes * 8 / header.entry_bits;
  return {block * each, std::min(header.entries, (block + 1) * each)};
}

std::string solve_block(const TableHeader& header, const Solver& solver, std::uint64_t block) {
  // Only a table of a few cells has entries of fewer than four bits.
  alignas(64) std::array<std::uint8_t, 2 * kBlockBytes> buffer;
  const Range indices = entries_in_block(header, block);
  const std::span answers = std::span(buffer).first(indices.size());
  solve_run(solver, {header.shape, header.radix, indices.begin}, answers);
  return pack_entries<std::uint8_t>(answers, header.entry_bits);
}

void write_table(OutputFile& file, const TableHeader& header,
                 const std::function<std::string(std::uint64_t)>& make_block,
                 const Context& context) {
  const std::string start = encode_header(header);
  file.write(start);
  std::vector<std::uint64_t> checksums;
  context.progress.start({"writing", "entries", header.entries});
  make_in_order(header.blocks(), context.threads, make_block, [&](const std::string& bytes) {
    const std::uint64_t block = checksums.size();
    file.write(bytes);
    checksums.push_back(block_checksum(bytes, start, block));
    context.progress.advance(entries_in_block(header, block).end);
    return true;
  });
  checksums.push_back(block_checksum(bytes_in<std::uint64_t>(checksums), start, checksums.size()));
  file.write(bytes_in<std::uint64_t>(checksums));
  file.flush();
}

}  // namespace firenet
