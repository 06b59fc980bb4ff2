// The search of one_word.cpp for a single board, whose rows lie in the lanes of a few vectors. The
// vectors have 128 bits, which every processor has. Wider ones would gain little, since each step
// waits for the one before, and shifts across their halves are slow.
//
// Cost: a pass over the vectors for each layer of each search, and no allocation.
#include <algorithm>
#include <cassert>
#include <cstring>
#include <type_traits>
#include <utility>

#include "core/cost.hpp"
#include "core/masks.hpp"
#include "matching/masks.hpp"

namespace firenet {
namespace {

using Words [[gnu::vector_size(16)]] = std::uint64_t;

// A set of cells. Each row is a Lane, with a bit for each column. Row r is lane r / kBand of vector
// r % kBand, so a lane of all the vectors is a *band* of neighbouring rows.
template <class Lane, int kBand>
struct CellSet {
  using Vector [[gnu::vector_size(16)]] = Lane;
  static constexpr int kLanes = 16 / sizeof(Lane);

  Vector vectors[kBand];

  template <class VectorAt>
  [[gnu::always_inline]] static CellSet of(VectorAt vector_at) {
    CellSet set;
    for (int i = 0; i < kBand; ++i) set.vectors[i] = vector_at(i);
    return set;
  }
  Vector operator[](int i) const { return vectors[i]; }
  CellSet operator&(const CellSet& other) const {
    return of([&](int i) { return vectors[i] & other[i]; });
  }
  CellSet operator|(const CellSet& other) const {
    return of([&](int i) { return vectors[i] | other[i]; });
  }
  CellSet operator^(const CellSet& other) const {
    return of([&](int i) { return vectors[i] ^ other[i]; });
  }
  CellSet operator-(const CellSet& other) const {
    return of([&](int i) { return vectors[i] & ~other[i]; });
  }

  Lane row(int number) const { return vectors[number % kBand][number / kBand]; }
  void set_row(int number, Lane cells) { vectors[number % kBand][number / kBand] = cells; }

  bool is_empty() const {
    Vector any = vectors[0];
    for (int i = 1; i < kBand; ++i) any |= vectors[i];
    return (Words(any)[0] | Words(any)[1]) == 0;
  }

  // Few processors count bits in a vector, so this adds neighbours up, into bytes.
  int size() const {
    Words sums{};
    for (const Vector vector : vectors) {
      auto words = Words(vector);
      words -= words >> 1 & 0x5555555555555555;
      words = (words & 0x3333333333333333) + (words >> 2 & 0x3333333333333333);
      sums += (words + (words >> 4)) & 0x0f0f0f0f0f0f0f0f;
    }
    sums = (sums & 0x00ff00ff00ff00ff) + (sums >> 8 & 0x00ff00ff00ff00ff);
    return static_cast<int>((sums[0] + sums[1]) * 0x0001000100010001 >> 48);
  }
};

// Moves each lane that many places up, or down if it is negative, and fills with 0.
template <int kPlaces, class Vector, int... kLane>
Vector shifted(Vector vector, std::integer_sequence<int, kLane...> /*lanes*/) {
  constexpr int kLanes = sizeof...(kLane);
  if constexpr (kPlaces > 0) {
    return __builtin_shufflevector(Vector{}, vector, (kLanes + kLane - kPlaces)...);
  } else {
    return __builtin_shufflevector(vector, Vector{}, (kLane - kPlaces)...);
  }
}

// For boards of up to that many rows and columns.
template <int kRows, int kCols>
class BoardMatcher {
  using Lane = std::conditional_t<kCols <= 16, std::uint16_t, std::uint32_t>;
  static constexpr int kBand = kRows * sizeof(Lane) / 16;
  using Cells = CellSet<Lane, kBand>;
  using Vector = typename Cells::Vector;

 public:
  explicit BoardMatcher(const Board& board) : rows_(board.rows()) {
    const std::span<const Cell> cells = board.cells();
    const auto all = static_cast<Lane>(~std::uint64_t{0} >> (64 - board.cols()));
#pragma GCC unroll 8  // A small board then stays in its register.
    for (int row = 0; row < kRows; ++row) {
      if (row >= rows_) break;
      std::uint64_t walls = 0;
      std::uint64_t holes = 0;
      // "col == 0" tells the compiler that there is a first word, which saves a test in each row.
      for (int col = 0; col < kCols && (col == 0 || col < board.cols()); col += 8) {
        // The last eight cells stand in for any that would pass the end.
        const std::size_t first = row * board.cols() + col;
        const std::size_t at = std::min(first, cells.size() - 8);
        std::uint64_t bytes = 0;
        std::memcpy(&bytes, &cells[at], 8);
        bytes >>= 8 * (first - at);
        walls |= gather_bits(bytes) << col;
        holes |= gather_bits(bytes >> 1) << col;
      }
      passable_.set_row(row, static_cast<Lane>(all & ~walls));
      usable_.set_row(row, static_cast<Lane>(all & ~(walls | holes)));
    }
  }

  int match() {
    Cells forced{};
    for (int round = 0; round < kRounds; ++round) {
      // Some best placement uses a cell that is the only usable one of its segment, and its other
      // segment is then done.
      const Cells in_rows = usable_ - (right_of(usable_) | left_of(usable_));
      const Cells lower = below(in_rows);
      usable_ = usable_ - (in_rows | lower | above(in_rows));
      const Cells in_cols = usable_ - (below(usable_) | above(usable_));
      const Cells further = right_of(in_cols);
      usable_ = usable_ - (in_cols | further | left_of(in_cols));
      forced = forced | (in_rows - lower) | (in_cols - further);
      if (usable_.is_empty()) return forced.size();
    }
    place_greedily();
    for (int depth = 0; (depth = find_paths()) >= 0; flip_paths(depth)) {
      if (depth == kMostLayers) return kGivenUp;
    }
    return (forced | placed_).size();
  }

 private:
  // Rounds of forced moves. A further round costs more than it saves.
  static constexpr int kRounds = kCols <= 8 ? 1 : 2;
  // A board with a longer path goes to Hopcroft and Karp's algorithm.
  static constexpr int kMostLayers = 64;

  template <int kPlaces>
  static Vector moved(Vector vector) {
    return shifted<kPlaces>(vector, std::make_integer_sequence<int, Cells::kLanes>());
  }

  // These four give the cells that lie that way from a seed, in its segment. To the right, a seed
  // starts a carry that runs to the next wall.
  [[gnu::always_inline]] Cells right_of(const Cells& seeds) const {
    return Cells::of([&](int i) {
      return ((passable_[i] + seeds[i]) ^ passable_[i] ^ seeds[i]) & passable_[i];
    });
  }
  [[gnu::always_inline]] Cells left_of(const Cells& seeds) const {
    return Cells::of([&](int i) {
      Vector joined = passable_[i];
      Vector reached = seeds[i] >> 1 & joined;
      for (int distance = 1; distance < kCols; distance *= 2) {
        reached |= reached >> distance & joined;
        joined &= joined >> distance;
      }
      return reached;
    });
  }
  [[gnu::always_inline]] Cells below(const Cells& seeds) const { return along_cols<1>(seeds); }
  [[gnu::always_inline]] Cells above(const Cells& seeds) const { return along_cols<-1>(seeds); }

  // First each band by itself, then from band to band, and then each band with what has entered it.
  template <int kWay>
  [[gnu::always_inline]] Cells along_cols(const Cells& seeds) const {
    const auto place = [](int step) { return kWay > 0 ? step : kBand - 1 - step; };
    Vector leaving{};
    Vector joined = ~Vector{};
    for (int step = 0; step < kBand; ++step) {
      leaving = (leaving & passable_[place(step)]) | seeds[place(step)];
      joined &= passable_[place(step)];
    }
    leaving |= moved<kWay>(leaving) & joined;
    joined &= moved<kWay>(joined);
    leaving |= moved<2 * kWay>(leaving) & joined;
    if constexpr (Cells::kLanes > 4)
      leaving |= moved<4 * kWay>(leaving) & joined & moved<2 * kWay>(joined);
    Vector entering = moved<kWay>(leaving);
    Cells reached;
    for (int step = 0; step < kBand; ++step) {
      reached.vectors[place(step)] = entering & passable_[place(step)];
      entering = reached[place(step)] | seeds[place(step)];
    }
    return reached;
  }

  [[gnu::always_inline]] Cells rows_through(const Cells& seeds) const {
    return seeds | right_of(seeds) | left_of(seeds);
  }
  [[gnu::always_inline]] Cells cols_through(const Cells& seeds) const {
    return seeds | below(seeds) | above(seeds);
  }

  // Each row waits for the one above, so this is quicker in plain words.
  void place_greedily() {
    Lane taken = 0;
#pragma GCC unroll 8
    for (int row = 0; row < kRows; ++row) {
      if (row >= rows_) break;
      const Lane passable = passable_.row(row);
      const auto free = static_cast<Lane>(usable_.row(row) & ~taken);
      const auto firsts = static_cast<Lane>(free & ~((passable + free) ^ passable ^ free));
      placed_.set_row(row, firsts);
      taken = (taken | firsts) & passable;
    }
    goal_ = usable_ - cols_through(placed_);
  }

  // Searches from the empty row segments, layer by layer, for an empty column segment. Returns the
  // layer that has met one, or -1; or kMostLayers if it got that far.
  int find_paths() {
    layers_[0] = usable_ - rows_through(placed_);
    if (goal_.is_empty()) return -1;
    Cells unseen = placed_;
    int depth = 0;
    for (; depth < kMostLayers && (layers_[depth] & goal_).is_empty(); ++depth) {
      const Cells met = cols_through(layers_[depth]) & unseen;
      if (met.is_empty()) return -1;
      unseen = unseen - met;
      layers_[depth + 1] = rows_through(met) & usable_;
    }
    return depth;
  }

  // From the last layer back, row segments move their blockhouses to empty column segments, and
  // leave theirs empty for the layer before. Paths that meet compete, but one of them goes on.
  void flip_paths(int depth) {
    for (; depth >= 0; --depth) {
      Cells entered = layers_[depth] & goal_;
      entered = entered - right_of(entered);
      entered = entered - below(entered);
      const Cells changed = entered | (rows_through(entered) & placed_);
      placed_ = placed_ ^ changed;
      goal_ = goal_ ^ (cols_through(changed) & usable_);
    }
  }

  int rows_;
  Cells passable_{};  // No wall.
  Cells usable_{};    // Open, and in no segment that a forced blockhouse has taken.
  Cells placed_{};
  Cells goal_;  // The usable cells of empty column segments.
  Cells layers_[kMostLayers + 1];
};

template <int kRows, int kCols>
[[gnu::noinline]] int match_as(const Board& board) {
  return BoardMatcher<kRows, kCols>(board).match();
}

}  // namespace

int match_one_board(const Board& board) {
  assert(suits_one_board(board.shape()));
  const int rows = board.rows();
  const int cols = board.cols();
  if (rows <= 8 && cols <= 8) return match_as<8, 8>(board);
  if (rows <= 16 && cols <= 16) return match_as<16, 16>(board);
  if (rows <= 32) return cols <= 16 ? match_as<32, 16>(board) : match_as<32, 32>(board);
  return rows <= 64 ? match_as<64, 32>(board) : match_as<128, 32>(board);
}

}  // namespace firenet
