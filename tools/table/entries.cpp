#include "table/entries.hpp"

#include <algorithm>
#include <array>

namespace firenet {

void unpack_entries(std::span<const std::uint8_t> bytes, std::uint8_t* answers) {
  for (const std::uint8_t byte : bytes) {
    *answers++ = packed_entry(byte, 0);
    *answers++ = packed_entry(byte, 1);
  }
}

std::vector<std::uint8_t> solve_block(const TableHeader& header, const Solver& solver,
                                      std::uint64_t block) {
  const std::uint64_t offset = block * kBlockBytes;
  std::vector<std::uint8_t> bytes(std::min(kBlockBytes, header.payload_bytes() - offset));
  if (header.entry_bits() == 8) {
    solver.solve_run(Layout(header.shape, offset), bytes);
    return bytes;
  }
  alignas(64) std::array<std::uint8_t, 2 * kBlockBytes> answers;
  solver.solve_run(Layout(header.shape, 2 * offset), {answers.data(), 2 * bytes.size()});
  for (std::size_t i = 0; std::uint8_t& byte : bytes) {
    byte = static_cast<std::uint8_t>(answers[i] | answers[i + 1] << 4);
    i += 2;
  }
  return bytes;
}

}  // namespace firenet
