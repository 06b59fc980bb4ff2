#include <algorithm>
#include <array>
#include <bit>

#include "measure/algorithms.hpp"

namespace firenet {
namespace {

// The walls of each layout of a run. Stretches of 256 layouts differ only in their lowest byte.
Bytes walls_of_run(Range run) {
  static constexpr auto kWallsOfByte = [] {
    std::array<std::uint8_t, 256> walls{};
    for (unsigned byte = 0; byte < 256; ++byte)
      walls[byte] = static_cast<std::uint8_t>(std::popcount(byte));
    return walls;
  }();
  Bytes walls(run.size());
  for (std::uint64_t done = 0; done < run.size();) {
    const std::uint64_t first = run.begin + done;
    const std::uint64_t size = std::min(256 - first % 256, run.size() - done);
    const auto above = static_cast<std::uint8_t>(std::popcount(first / 256));
    std::transform(kWallsOfByte.data() + first % 256, kWallsOfByte.data() + first % 256 + size,
                   &walls[done], [=](std::uint8_t low) { return above + low; });
    done += size;
  }
  return walls;
}

std::int64_t count_in_masks(const Batch& batch, std::size_t i, Cell kind) {
  if (kind == Cell::open) {
    return batch.shape.cells() - count_in_masks(batch, i, Cell::wall) -
           count_in_masks(batch, i, Cell::hole);
  }
  if (batch.has_layouts()) return kind == Cell::wall ? std::popcount(batch.index(i)) : 0;
  const std::size_t words = mask_words(batch.shape);
  std::int64_t count = 0;
  for (const std::uint64_t word :
       std::span(kind == Cell::wall ? batch.walls : batch.holes).subspan(i * words, words))
    count += std::popcount(word);
  return count;
}

}  // namespace

Values count_cells(const Batch& batch, Cell kind) {
  if (batch.form == Form::run && kind == Cell::wall) return walls_of_run(batch.run);
  Numbers counts(batch.size());
  for (std::size_t i = 0; i < counts.size(); ++i) {
    counts[i] = batch.form == Form::boards ? std::ranges::count(batch.boards[i].cells(), kind)
                                           : count_in_masks(batch, i, kind);
  }
  return counts;
}

}  // namespace firenet
