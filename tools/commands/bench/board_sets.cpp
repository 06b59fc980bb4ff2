#include "commands/bench/board_sets.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "base/system/message.hpp"
#include "base/text/numbers.hpp"
#include "boards/space/board_list.hpp"
#include "boards/space/random.hpp"
#include "core/cost.hpp"

namespace firenet::bench {
namespace {

constexpr std::uint64_t kManyLayouts = 1 << 20;
constexpr double kCellsOfWholeSpace = 1 << 27;
constexpr double kCellsOfPart = 1 << 23;
// Where a filter drops boards, firenet looks for enough of them in this many ranks and cells.
constexpr double kMostSearchedRanks = 1 << 26;
constexpr double kMostSearchedCells = 0x1p31;
// Past this many ranks, the search is not repeated for each repetition.
constexpr double kMostRanksOfFurtherSets = 1 << 22;
// A repetition takes as many sets as give it this many boards or cells, which the clock can time.
constexpr double kBoardsOfRepetition = 1024;
constexpr double kCellsOfRepetition = 1 << 17;
// What a gate wants to see at a point, and the time that one solver should need for it.
constexpr double kBoardsOfGate = 1024;
constexpr double kSecondsOfGate = 5;

// The ranks of a set within a part. It is that share of them: all, or stretches from all over the
// part. Each stretch lies in a strip of its own, through which it moves from set to set.
std::vector<Range> ranks_of_set(const Part& part, double share, std::uint64_t set,
                                RandomStream& random) {
  constexpr std::uint64_t kFewestStretches = 16;
  const auto wanted =
      std::max<std::uint64_t>(1, std::llround(share * static_cast<double>(part.ranks)));
  const std::uint64_t start = part.is_drawn ? set * part.ranks : 0;
  if (wanted >= part.ranks) return {{start, start + part.ranks}};

  const std::uint64_t length = part.block_within(
      std::clamp<std::uint64_t>(wanted / kFewestStretches, 1, part.ranks_in_batch()));
  const std::uint64_t strips = wanted / length;
  const std::uint64_t places_in_all = part.ranks / length;
  const std::uint64_t places = places_in_all / strips;  // In a strip.
  // Neighbours are alike, so a stretch moves far. It reaches every place before it comes back.
  std::uint64_t move = part.is_drawn ? 0 : places * 5 / 8;
  while (!part.is_drawn && std::gcd(move, places) != 1) ++move;
  std::vector<Range> stretches;
  for (std::uint64_t strip = 0; strip < strips; ++strip) {
    const std::uint64_t place = (random.below(places) + set % places * move) % places;
    // The places that are left over lie between the strips, and not all at the end.
    const std::uint64_t gaps = (strip + 1) * (places_in_all % strips) / strips;
    const std::uint64_t begin = start + (strip * places + gaps + place) * length;
    stretches.push_back({begin, begin + length});
  }
  return stretches;
}

}  // namespace

BoardSets::BoardSets(Space space, const Options& options, Progress& progress)
    : space_(std::move(space)), options_(options) {
  choose_size_of_set(progress);
  if (size_ == 0) {
    throw input_error("found none to time among {}{}", space_.description(),
                      share_ < 1 ? message("; <limit=N> searches for the first N") : "");
  }
  choose_sets_of_repetition(progress);
}

void BoardSets::choose_size_of_set(const Progress& progress) {
  const std::vector<Part>& parts = parts_of(space_);
  double cells = 0;
  for (const Part& part : parts) cells += static_cast<double>(part.ranks) * part.shape.cells();
  const bool is_small = space_.size() <= kWholeSpace && cells <= kCellsOfWholeSpace;
  const bool is_listed = std::ranges::none_of(
      parts, [](const Part& part) { return part.is_exhaustive || part.is_drawn; });
  if (is_small || (is_listed && options_.is_for_gate))
    return measure_first_set(space_.size(), progress);

  const double cells_of_one = cells / static_cast<double>(space_.size());
  const auto boards_within = [&](double most_boards, double most_cells) {
    return static_cast<std::uint64_t>(std::clamp(most_cells / cells_of_one, 1.0, most_boards));
  };
  // Layouts and runs are solved so quickly that a set needs more of them.
  const bool are_quick = are_in_runs() || std::ranges::all_of(parts, &Part::has_layouts);
  const bool has_slow_calls = options_.plugins == Plugins::one_by_one || is_one_at_a_time();
  const std::uint64_t quick_boards = has_slow_calls ? kWholeSpace : kManyLayouts;
  const std::uint64_t wanted = are_quick ? quick_boards : boards_within(kWholeSpace, kCellsOfPart);
  measure_first_set(wanted, progress);
  if (!skips_ranks(space_)) return;

  // The filter may have left few boards. Then more ranks are taken, until they are all or too many.
  const std::uint64_t enough = are_quick ? wanted : boards_within(kWholeSpace, kCellsOfWholeSpace);
  const std::uint64_t most_ranks = boards_within(kMostSearchedRanks, kMostSearchedCells);
  for (std::uint64_t ranks = 2 * wanted; size_ <= enough && share_ < 1 && ranks <= most_ranks;
       ranks *= 2)
    measure_first_set(ranks, progress);
}

void BoardSets::choose_sets_of_repetition(const Progress& progress) {
  const double ranks_of_set = share_ * static_cast<double>(space_.size());
  const bool is_drawn = parts_of(space_)[0].is_drawn;
  if (ranks_of_set <= kMostRanksOfFurtherSets)
    different_sets_ = is_drawn ? UINT32_MAX : static_cast<std::uint64_t>(1 / share_);

  // A repetition has enough sets when they reach any one of these.
  const double for_boards = kBoardsOfRepetition / static_cast<double>(size_);
  const double for_cells = kCellsOfRepetition / cells_;
  const double for_ranks = static_cast<double>(kWholeSpace) / ranks_of_set;
  const auto enough_sets =
      static_cast<std::uint64_t>(std::ceil(std::min({for_boards, for_cells, for_ranks})));
  const bool has_too_few_sets = different_sets_ < 1 + enough_sets * repetitions();
  are_repeated_ = has_too_few_sets || (is_drawn && has_many_duplicates(progress));
  if (!are_repeated_) sets_in_repetition_ = enough_sets;
  if (options_.is_for_gate)
    sets_in_repetition_ = std::max(sets_in_repetition_, sets_for_gate(ranks_of_set));

  drops_duplicates_ = are_repeated_ && options_.plugins != Plugins::none && !are_in_runs();
  if (drops_duplicates_) measure_first_set(std::llround(ranks_of_set), progress);
}

// As many as give the gate its boards, if the space has them, a filter finds them soon enough, and
// a plain matching code gets through them in time. That can take cells^2 / 50 nanoseconds for a
// board.
std::uint64_t BoardSets::sets_for_gate(double ranks_of_set) const {
  double seconds = 0;
  for (const auto& [work, boards] : batches_)
    seconds += static_cast<double>(boards) * work.cells() * work.cells() / 50e9;
  // The boards of one draw start with the same cells in all shapes, so they count as one.
  const std::vector<Part>& parts = parts_of(space_);
  const double draws =
      static_cast<double>(size_) / static_cast<double>(parts[0].is_drawn ? parts.size() : 1);
  const double wanted = std::min(kBoardsOfGate / draws, kSecondsOfGate / seconds) / repetitions();
  const auto found = static_cast<std::uint64_t>(
      std::min(std::ceil(wanted), kMostRanksOfFurtherSets / ranks_of_set));
  return std::min(found, (different_sets_ - 1) / repetitions());
}

void BoardSets::measure_first_set(std::uint64_t ranks, const Progress& progress) {
  share_ =
      ranks >= space_.size() ? 1 : static_cast<double>(ranks) / static_cast<double>(space_.size());
  size_ = 0;
  cells_ = 0;
  batches_.clear();
  for (const auto& [part, batch] : sets({0, 1}, progress)) {
    size_ += batch.size();
    cells_ += static_cast<double>(batch.size()) * part->shape.cells();
    batches_.emplace_back(batch.workload(), batch.size());
  }
}

std::shared_ptr<const BoardSets::Slices> BoardSets::first_set(const Progress& progress) const {
  std::shared_ptr<const Slices> set = first_set_.lock();
  if (!set) first_set_ = set = std::make_shared<const Slices>(sets({0, 1}, progress));
  return set;
}

double BoardSets::rough_seconds(const Solver& solver) const {
  double nanoseconds = 0;
  for (auto [work, boards] : batches_) {
    work.is_consecutive &= !is_one_at_a_time();
    nanoseconds += rough_nanoseconds(solver, work) * static_cast<double>(boards);
  }
  // For one board, bitsliced does the work of a whole vector of them.
  if (is_one_at_a_time() && solver.name() == "bitsliced") nanoseconds *= 128;
  return nanoseconds * static_cast<double>(sets_in_repetition_) / 1e9;
}

// Consecutive ranks share a batch, so a solver's calls are as long for small sets as for large
// ones.
BoardSets::Slices BoardSets::sets(Range numbers, const Progress& progress) const {
  const std::vector<Part>& parts = parts_of(space_);
  std::vector<std::vector<Range>> ranges(parts.size());
  for (std::uint64_t set = numbers.begin; set < numbers.end; ++set) {
    RandomStream random(0);
    for (std::size_t i = 0; i < parts.size(); ++i) {
      for (const Range more : ranks_of_set(parts[i], share_, set, random)) {
        if (ranges[i].empty() || ranges[i].back().end != more.begin)
          ranges[i].push_back({more.begin, 0});
        ranges[i].back().end = more.end;
      }
    }
  }
  Slices slices;
  BoardSet seen;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const std::uint64_t longest = parts[i].ranks_in_batch();
    for (const auto [first, end] : ranges[i]) {
      for (std::uint64_t begin = first; begin < end; begin += longest) {
        Batch batch = stoppable_fill(parts[i], {begin, std::min(end, begin + longest)}, progress);
        if (drops_duplicates_)
          batch.keep_if([&](std::size_t j) { return seen.insert(batch.board(j)); });
        // The copy holds no memory for the boards that were dropped.
        if (batch.size() != 0) slices.push_back({&parts[i], batch});
      }
    }
  }
  return slices;
}

// A filter can leave sets empty, or with fewer boards than a gate expects from the first set.
BoardSets::Slices BoardSets::repetition(int number, const Progress& progress) const {
  constexpr std::uint64_t kMostTries = 100;
  const bool fills_up =
      options_.is_for_gate && skips_ranks(space_) && !are_repeated_ && parts_of(space_)[0].is_drawn;
  const auto expected = static_cast<double>(size_ * sets_in_repetition_);
  const double enough = fills_up ? std::min(expected, kBoardsOfGate / repetitions()) : 1;
  Slices slices;
  for (std::uint64_t tries = 0;
       tries < kMostTries && different_sets_ > 1 && static_cast<double>(boards_in(slices)) < enough;
       ++tries) {
    const std::uint64_t first = 1 + (number + tries * repetitions()) * sets_in_repetition_;
    std::ranges::move(sets({first, first + sets_in_repetition_}, progress),
                      std::back_inserter(slices));
  }
  return slices.empty() ? *first_set(progress) : slices;
}

std::string BoardSets::source_of(int repetition) const {
  const std::vector<Part>& parts = parts_of(space_);
  if (parts.size() > 1 || !parts[0].is_drawn || skips_ranks(space_) || share_ < 1 ||
      scope_of(space_).selection.limit)
    return "";
  const std::uint64_t boards = sets_in_repetition_ * parts[0].ranks;
  return fmt::format("the last {} of --sample {}", counted(boards, "board"),
                     parts[0].ranks + (repetition + 1) * boards);
}

// A sample of a small shape, or with hardly a wall, draws over a tenth of its boards again.
bool BoardSets::has_many_duplicates(const Progress& progress) const {
  const double wanted = std::min(kBoardsOfRepetition * repetitions(),
                                 kCellsOfRepetition * repetitions() / mean_cells());
  const auto count = std::max<std::uint64_t>(std::llround(wanted / static_cast<double>(size_)),
                                             size_ < 16 ? 3 : 1);
  BoardSet seen;
  double boards = 0;
  double duplicates = 0;
  for (const auto& [part, batch] :
       sets({0, skips_ranks(space_) ? std::min<std::uint64_t>(count, 16) : count}, progress)) {
    for (std::size_t i = 0; i < batch.size() && boards < kWholeSpace; ++i, ++boards)
      duplicates += seen.insert(batch.board(i)) ? 0 : 1;
  }
  // Their share grows with the number of boards, and more may be timed than were looked at.
  const double timed = static_cast<double>(size_) * (1 + repetitions());
  return duplicates / boards * std::max(timed / boards, 1.0) > 0.1;
}

std::uint64_t BoardSets::different_among(std::uint64_t timed) const {
  return timed / size_ < different_sets_ ? timed : size_ * different_sets_;
}

std::string_view BoardSets::manner() const {
  if (is_one_at_a_time()) return "one board a call";
  if (!are_in_runs()) return "on unrelated boards";
  return parts_of(space_)[0].has_holes ? "on consecutive boards" : "on consecutive layouts";
}

std::string_view BoardSets::name_of_manner() const {
  return is_one_at_a_time() ? "single" : are_in_runs() ? "runs" : "lone";
}

bool BoardSets::are_in_runs() const {
  return std::ranges::all_of(parts_of(space_),
                             [](const Part& part) { return part.workload().is_run(); });
}

std::string BoardSets::description() const {
  const Scope& scope = scope_of(space_);
  if (share_ < 1) return fmt::format("{} of {}", with_commas(size_), space_.description());
  return skips_ranks(space_) ? scope.describe(scope.extent(size_)) : space_.description();
}

std::uint64_t boards_in(const BoardSets::Slices& slices) {
  std::uint64_t boards = 0;
  for (const BoardSets::Slice& slice : slices) boards += slice.batch.size();
  return boards;
}

}  // namespace firenet::bench
