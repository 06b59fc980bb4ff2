// The search of one_word.cpp for a single board. Up to 8x8 the board is one plain word. The rows of
// a larger board lie in the lanes of a few vectors of 128 bits, which every processor has. Wider
// vectors would gain little, since each step waits for the one before.
//
// Cost: a pass over the board's words for each layer of each search, and no allocation.
#include <algorithm>
#include <bit>
#include <cassert>
#include <cstring>
#include <type_traits>
#include <utility>

#include "core/cost.hpp"
#include "core/masks.hpp"
#include "matching/masks.hpp"

namespace firenet {
namespace {

// load_cells() without its branch, for a board of eight cells or more.
[[gnu::always_inline]] inline std::uint64_t eight_cells(const Board& board, std::size_t first) {
  const std::size_t at = std::min(first, board.cells().size() - 8);
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, &board.cells()[at], 8);
  return bytes >> 8 * (first - at);
}

// WordBoard and VectorBoard each have a type for a set of cells, and four functions that give the
// cells that lie right of a seed, left of it, below or above it, in its segment.

// A byte for each row. It holds the transposed board, which is quicker to read in.
class WordBoard {
 public:
  using Lane = std::uint8_t;
  struct Cells {
    std::uint64_t bits;

    Cells operator&(Cells other) const { return {bits & other.bits}; }
    Cells operator|(Cells other) const { return {bits | other.bits}; }
    Cells operator^(Cells other) const { return {bits ^ other.bits}; }
    Cells operator-(Cells other) const { return {bits & ~other.bits}; }

    Lane row(int number) const { return static_cast<Lane>(bits >> 8 * number); }
    // The row must be empty.
    void set_row(int number, Lane cells) { bits |= std::uint64_t{cells} << 8 * number; }
    bool is_empty() const { return bits == 0; }
    int size() const { return std::popcount(bits); }
  };
  static constexpr int kMostRows = 8;
  static constexpr int kRounds = 1;

  explicit WordBoard(const Board& board) : rows(board.cols()) {
    std::uint64_t walls = 0;
    std::uint64_t holes = 0;
    for (int row = 0; row < board.rows(); ++row) {
      const std::uint64_t bytes = eight_cells(board, static_cast<std::size_t>(row) * board.cols());
      walls |= (bytes & kLowBitOfBytes) << row;
      holes |= (bytes >> 1 & kLowBitOfBytes) << row;
    }
    const std::uint64_t all = (kLowBitOfBytes >> 8 * (8 - rows)) * ((1U << board.rows()) - 1);
    passable = {all & ~walls};
    open = {all & ~(walls | holes)};
  }

  // A seed starts a carry that runs to the next wall.
  Cells right_of(Cells seeds) const {
    const std::uint64_t path = passable.bits & kAllButLastCol;
    const std::uint64_t starts = seeds.bits & kAllButLastCol;
    return {((path + starts) ^ path ^ starts) & passable.bits};
  }
  Cells left_of(Cells seeds) const { return flood<-1>(seeds, passable.bits & kAllButLastCol); }
  Cells below(Cells seeds) const { return flood<8>(seeds, passable.bits); }
  Cells above(Cells seeds) const { return flood<-8>(seeds, passable.bits); }

  int rows;
  Cells passable;  // No wall.
  Cells open;

 private:
  static constexpr std::uint64_t kAllButLastCol = 0x7f * kLowBitOfBytes;

  // Spreads from the seeds in steps of kStride bits, over the cells of `path`.
  template <int kStride>
  static Cells flood(Cells seeds, std::uint64_t path) {
    const auto moved = [](std::uint64_t bits, int steps) {
      return kStride > 0 ? bits << kStride * steps : bits >> -kStride * steps;
    };
    std::uint64_t reached = moved(seeds.bits, 1) & path;
    for (int steps = 1; steps < 8; steps *= 2) {
      reached |= moved(reached, steps) & path;
      path &= moved(path, steps);
    }
    return {reached};
  }
};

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
class VectorBoard {
 public:
  using Lane = std::conditional_t<kCols <= 16, std::uint16_t, std::uint32_t>;
  static constexpr int kBand = kRows * sizeof(Lane) / 16;
  using Cells = CellSet<Lane, kBand>;
  static constexpr int kMostRows = kRows;
  static constexpr int kRounds = 2;

  explicit VectorBoard(const Board& board) : rows(board.rows()) {
    const auto all = static_cast<Lane>(~std::uint64_t{0} >> (64 - board.cols()));
    for (int row = 0; row < rows; ++row) {
      std::uint64_t walls = 0;
      std::uint64_t holes = 0;
      for (int col = 0; col < kCols && col < board.cols(); col += 8) {
        const std::uint64_t bytes =
            eight_cells(board, static_cast<std::size_t>(row) * board.cols() + col);
        walls |= gather_bits(bytes) << col;
        holes |= gather_bits(bytes >> 1) << col;
      }
      passable.set_row(row, static_cast<Lane>(all & ~walls));
      open.set_row(row, static_cast<Lane>(all & ~(walls | holes)));
    }
  }

  [[gnu::always_inline]] Cells right_of(const Cells& seeds) const {
    return Cells::of(
        [&](int i) { return ((passable[i] + seeds[i]) ^ passable[i] ^ seeds[i]) & passable[i]; });
  }
  [[gnu::always_inline]] Cells left_of(const Cells& seeds) const {
    return Cells::of([&](int i) {
      Vector joined = passable[i];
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

  int rows;
  Cells passable{};  // No wall.
  Cells open{};

 private:
  using Vector = typename Cells::Vector;

  template <int kPlaces>
  static Vector moved(Vector vector) {
    return shifted<kPlaces>(vector, std::make_integer_sequence<int, Cells::kLanes>());
  }

  // First each band by itself, then from band to band, and then each band with what has entered it.
  template <int kWay>
  [[gnu::always_inline]] Cells along_cols(const Cells& seeds) const {
    const auto place = [](int step) { return kWay > 0 ? step : kBand - 1 - step; };
    Vector leaving{};
    Vector joined = ~Vector{};
    for (int step = 0; step < kBand; ++step) {
      leaving = (leaving & passable[place(step)]) | seeds[place(step)];
      joined &= passable[place(step)];
    }
    leaving |= moved<kWay>(leaving) & joined;
    joined &= moved<kWay>(joined);
    leaving |= moved<2 * kWay>(leaving) & joined;
    if constexpr (Cells::kLanes > 4)
      leaving |= moved<4 * kWay>(leaving) & joined & moved<2 * kWay>(joined);
    Vector entering = moved<kWay>(leaving);
    Cells reached;
    for (int step = 0; step < kBand; ++step) {
      reached.vectors[place(step)] = entering & passable[place(step)];
      entering = reached[place(step)] | seeds[place(step)];
    }
    return reached;
  }
};

template <class BitBoard>
class BoardMatcher {
  using Lane = typename BitBoard::Lane;
  using Cells = typename BitBoard::Cells;

 public:
  explicit BoardMatcher(const Board& board) : board_(board) {}

  int match() {
    Cells forced{};
    // Rounds of forced moves. A further round would cost more than it saves.
    for (int round = 0; round < BitBoard::kRounds; ++round) {
      // Some best placement uses a cell that is the only usable one of its segment, and its other
      // segment is then done.
      const Cells in_rows = usable_ - (board_.right_of(usable_) | board_.left_of(usable_));
      const Cells lower = board_.below(in_rows);
      usable_ = usable_ - (in_rows | lower | board_.above(in_rows));
      const Cells in_cols = usable_ - (board_.below(usable_) | board_.above(usable_));
      const Cells further = board_.right_of(in_cols);
      usable_ = usable_ - (in_cols | further | board_.left_of(in_cols));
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
  // A board with a longer path goes to Hopcroft and Karp's algorithm.
  static constexpr int kMostLayers = 64;

  [[gnu::always_inline]] Cells rows_through(const Cells& seeds) const {
    return seeds | board_.right_of(seeds) | board_.left_of(seeds);
  }
  [[gnu::always_inline]] Cells cols_through(const Cells& seeds) const {
    return seeds | board_.below(seeds) | board_.above(seeds);
  }

  // Each row waits for the one above, so this is quicker in plain words.
  void place_greedily() {
    Lane taken = 0;
#pragma GCC unroll 8
    for (int row = 0; row < BitBoard::kMostRows; ++row) {
      if (row >= board_.rows) break;
      const Lane passable = board_.passable.row(row);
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
      entered = entered - board_.right_of(entered);
      entered = entered - board_.below(entered);
      const Cells changed = entered | (rows_through(entered) & placed_);
      placed_ = placed_ ^ changed;
      goal_ = goal_ ^ (cols_through(changed) & usable_);
    }
  }

  const BitBoard board_;
  Cells usable_ = board_.open;  // In no segment that a forced blockhouse has taken.
  Cells placed_{};
  Cells goal_;  // The usable cells of empty column segments.
  Cells layers_[kMostLayers + 1];
};

template <class BitBoard>
[[gnu::noinline]] int match_as(const Board& board) {
  return BoardMatcher<BitBoard>(board).match();
}

}  // namespace

int match_one_board(const Board& board) {
  assert(suits_one_board(board.shape()));
  const int rows = board.rows();
  const int cols = board.cols();
  if (rows <= 8 && cols <= 8) return match_as<WordBoard>(board);
  if (rows <= 16 && cols <= 16) return match_as<VectorBoard<16, 16>>(board);
  if (rows <= 32)
    return cols <= 16 ? match_as<VectorBoard<32, 16>>(board) : match_as<VectorBoard<32, 32>>(board);
  return rows <= 64 ? match_as<VectorBoard<64, 32>>(board) : match_as<VectorBoard<128, 32>>(board);
}

}  // namespace firenet
