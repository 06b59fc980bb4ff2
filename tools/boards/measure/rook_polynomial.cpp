// A polynomial for each set of columns whose current segment is taken. With few open cells, it is
// a short array, and only the sets that occur are kept. Otherwise it is one long number with a slot
// for each coefficient, as in a census, and every set is updated cell by cell.
#include <algorithm>
#include <cmath>

#include <firenet/registry.hpp>

#include "base/system/machine.hpp"
#include "base/system/message.hpp"
#include "boards/measure/algorithms.hpp"
#include "boards/measure/short_polynomial.hpp"

namespace firenet {
namespace {

constexpr double kMostLimbSteps = 0x1p38;  // A few minutes.

template <class Count>
Values short_polynomials(const Batch& batch) {
  LineScan<ShortPolynomialRule<Count>> scan(batch);
  std::vector<Value> values(batch.size());
  for (std::size_t i = 0; i < values.size(); ++i) {
    for (const auto total = scan.total_of(i); const Count count : total.counts) {
      if (count == 0) break;
      values[i].push_back(count);
    }
  }
  return values;
}

// Each row segment has a blockhouse on one of its open cells, or none.
std::size_t limbs_for_any_count(const Board& board) {
  double bits = 1;
  for (int row = 0; row < board.rows(); ++row) {
    for (int col = 0, open = 0; col <= board.cols(); ++col) {
      const Cell cell = col < board.cols() ? board.at(row, col) : Cell::wall;
      if (cell == Cell::open) ++open;
      if (cell == Cell::wall) bits += std::log2(std::exchange(open, 0) + 1);
    }
  }
  return static_cast<std::size_t>(bits) / GMP_NUMB_BITS + 1;
}

class PlacementCounter {
 public:
  PlacementCounter(int width, std::size_t terms, std::size_t limbs)
      : sets_(std::size_t{1} << width),
        limbs_(limbs),
        size_(terms * limbs),
        used_(limbs),
        now_(sets_ * size_),
        before_segment_(now_.size()) {
    now_[0] = 1;
  }

  void read_row(const Board& board, int row) {
    bool is_in_segment = false;
    for (int col = 0; col < board.cols(); ++col) {
      if (board.at(row, col) == Cell::wall) {
        free_column(col);
        is_in_segment = false;
      } else if (board.at(row, col) == Cell::open) {
        if (!std::exchange(is_in_segment, true)) start_segment();
        place_in(col);
      }
    }
  }

  std::vector<mpz_class> finish(int width) {
    for (int col = 0; col < width; ++col) free_column(col);
    std::vector<mpz_class> counts(size_ / limbs_);
    for (std::size_t k = 0; k < counts.size(); ++k)
      mpz_import(counts[k].get_mpz_t(), limbs_, -1, sizeof(mp_limb_t), 0, 0, &now_[k * limbs_]);
    return counts;
  }

 private:
  // Visits the offsets of each set that holds `col`, and of the same set without it.
  template <class Visit>
  void for_each_pair(int col, Visit visit) {
    const std::size_t bit = std::size_t{1} << col;
    for (std::size_t with = bit; with < sets_; with = (with + 1) | bit)
      visit(with * size_, (with ^ bit) * size_);
  }

  void add(mp_limb_t* sum, const mp_limb_t* more, std::size_t size) {
    mpn_add_n(sum, sum, more, static_cast<mp_size_t>(size));
  }

  void start_segment() {
    for (std::size_t set = 0; set < sets_; ++set)
      std::copy_n(&now_[set * size_], used_, &before_segment_[set * size_]);
    used_ = std::min(size_, used_ + limbs_);
  }

  void place_in(int col) {
    for_each_pair(col, [&](std::size_t with, std::size_t without) {
      add(&now_[with + limbs_], &before_segment_[without], used_ - limbs_);
    });
  }

  void free_column(int col) {
    for_each_pair(col, [&](std::size_t with, std::size_t without) {
      add(&now_[without], &now_[with], used_);
      std::fill_n(&now_[with], used_, 0);
    });
  }

  std::size_t sets_;
  std::size_t limbs_;
  std::size_t size_;  // Of a polynomial,
  std::size_t used_;  // and of the part that can be other than 0 so far.
  std::vector<mp_limb_t> now_;
  std::vector<mp_limb_t> before_segment_;
};

Value long_polynomial(const Board& board) {
  if (board.cols() > board.rows()) return long_polynomial(board.transposed());
  const std::size_t terms = default_solver(board).solve(board) + 1;
  const std::size_t limbs = limbs_for_any_count(board);
  const double all_limbs = std::ldexp(static_cast<double>(terms * limbs), board.cols());
  if (all_limbs * board.shape().cells() > kMostLimbSteps) {
    throw limit_error(
        "the rook polynomial of this board of {} by {} would take too long; take a narrower or "
        "shorter one",
        board.cols(), board.rows());
  }
  // Most boards are small, and many.
  if (all_limbs > 1e6)
    require_memory(2 * all_limbs * sizeof(mp_limb_t), usable_memory(), "counting these placements");
  PlacementCounter counter(board.cols(), terms, limbs);
  for (int row = 0; row < board.rows(); ++row) counter.read_row(board, row);
  return Value(counter.finish(board.cols()));
}

}  // namespace

Values rook_polynomials(const Batch& batch) {
  if (ShortPolynomialRule<std::uint16_t>::takes(batch))
    return short_polynomials<std::uint16_t>(batch);
  if (ShortPolynomialRule<std::uint32_t>::takes(batch))
    return short_polynomials<std::uint32_t>(batch);
  return of_each_board<long_polynomial>(batch);
}

}  // namespace firenet
