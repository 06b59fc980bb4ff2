#include "bench/board_sets.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <fmt/format.h>

#include "space/random.hpp"
#include "system/message.hpp"
#include "text/numbers.hpp"

namespace firenet::bench {
namespace {

constexpr double kCellsOfWholeSpace = 1 << 27;
constexpr double kCellsOfPart = 1 << 23;
// Where a filter drops boards, firenet looks for enough of them in this many ranks and cells.
constexpr double kMostSearchedRanks = 1 << 26;
constexpr double kMostSearchedCells = 0x1p31;
constexpr std::uint64_t kPlaces = 16;

}  // namespace

BoardSets::BoardSets(Space space, std::uint64_t most_layouts, Progress& progress)
    : space_(std::move(space)) {
  double cells = 0;
  for (const Part& part : parts_of(space_))
    cells += static_cast<double>(part.ranks) * part.shape.cells();
  const double cells_of_one =
      cells / static_cast<double>(std::max<std::uint64_t>(space_.size(), 1));
  const auto fitting = [&](double ranks, double in_cells) {
    return static_cast<std::uint64_t>(
        std::clamp(in_cells / std::max(cells_of_one, 1.0), 1.0, ranks));
  };
  const bool are_layouts = std::ranges::all_of(parts_of(space_), &Part::has_layouts);
  const std::uint64_t wanted = are_layouts ? most_layouts : fitting(kWholeSpace, kCellsOfPart);
  const bool is_small = space_.size() <= kWholeSpace && cells <= kCellsOfWholeSpace;

  take(is_small ? space_.size() : wanted, progress);
  // A filter may have left few. If so, more ranks are taken, until they are all or too many.
  const std::uint64_t enough = are_layouts ? wanted : fitting(kWholeSpace, kCellsOfWholeSpace);
  for (std::uint64_t ranks = 2 * wanted;
       skips_ranks(space_) && size_ <= enough && ranks_ < space_.size() &&
       ranks <= fitting(kMostSearchedRanks, kMostSearchedCells);
       ranks *= 2) {
    take(ranks, progress);
  }
  if (size_ != 0) return;
  throw input_error("found none to time among {}{}", space_.description(),
                    ranks_ < space_.size() ? message("; <limit=N> searches for the first N") : "");
}

// About that many ranks, each part with its share: all of its ranks, or stretches from all over it.
void BoardSets::take(std::uint64_t ranks, Progress& progress) {
  slices_.clear();
  ranks_ = size_ = 0;
  cells_ = 0;
  RandomStream random(0);
  const double share = static_cast<double>(ranks) / static_cast<double>(space_.size());
  for (const Part& part : parts_of(space_)) {
    const auto wanted =
        std::max<std::uint64_t>(1, std::llround(share * static_cast<double>(part.ranks)));
    const std::uint64_t longest = part.ranks_in_batch();
    const bool takes_all = wanted >= part.ranks;
    const std::uint64_t length =
        takes_all ? longest
                  : std::bit_floor(std::clamp<std::uint64_t>(wanted / kPlaces, 1, longest));
    const std::uint64_t count = takes_all ? (part.ranks + length - 1) / length : wanted / length;
    const std::uint64_t stride = takes_all ? 1 : part.ranks / length / count;
    for (std::uint64_t i = 0; i < count; ++i) {
      const std::uint64_t begin = (i * stride + random.below(stride)) * length;
      add(part, {begin, std::min(begin + length, part.ranks)});
      progress.check();
    }
  }
}

void BoardSets::add(const Part& part, Range ranks) {
  Batch batch;
  part.fill(ranks, batch);
  ranks_ += ranks.size();
  size_ += batch.size();
  cells_ += static_cast<double>(batch.size()) * part.shape.cells();
  // A copy holds no memory for the boards that a filter has dropped.
  if (batch.size() != 0) slices_.push_back({&part, batch});
}

bool BoardSets::are_in_runs() const {
  return std::ranges::all_of(parts_of(space_),
                             [](const Part& part) { return part.workload().is_run(); });
}

std::string BoardSets::description() const {
  const Scope& scope = scope_of(space_);
  if (ranks_ == space_.size()) return scope.describe(scope.extent(size_));
  return fmt::format("{} of {}", with_commas(size_), space_.description());
}

}  // namespace firenet::bench
