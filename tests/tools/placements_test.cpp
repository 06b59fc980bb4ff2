#include <numeric>

#include <firenet/survey.hpp>

#include "helpers.hpp"

namespace firenet {
namespace {

std::vector<mpz_class> rook_polynomial(const Board& board) {
  return measure(board, "rook-polynomial");
}

}  // namespace

// OEIS A002720.
TEST(Placements, OfEmptyBoards) {
  for (int side = 1; const int all : {2, 7, 34, 209, 1546}) {
    const std::vector<mpz_class> counts = rook_polynomial(Board(Shape(side, side)));
    EXPECT_EQ(std::accumulate(counts.begin(), counts.end(), mpz_class(0)), all);
    ++side;
  }
  EXPECT_EQ(rook_polynomial(Board(Shape(14, 14))).back(), mpz_class::factorial(14));
}

// The walls of such a placement are the -1s of the matrix, and so never on the edge.
TEST(Placements, CountTheAlternatingSignMatrices) {
  for (int side = 3; const int matrices : {7, 42, 429}) {
    const int inner = side - 2;
    mpz_class sum;
    for (unsigned walls = 0; walls >> (inner * inner) == 0; ++walls) {
      Board board(Shape(side, side));
      for (int i = 0; i < inner * inner; ++i)
        board.set(1 + i / inner, 1 + i % inner, static_cast<Cell>((walls >> i) & 1));
      const std::vector<mpz_class> counts = rook_polynomial(board);
      if (side + std::popcount(walls) < std::ssize(counts))
        sum += counts[side + std::popcount(walls)];
    }
    EXPECT_EQ(sum, matrices);
    ++side;
  }
}

TEST(Placements, KnowHolesAndGrowPastAWord) {
  EXPECT_EQ(rook_polynomial(read_board(".o./.X.")), (std::vector<mpz_class>{1, 4, 3}));
  EXPECT_EQ(rook_polynomial(read_board("oX")), std::vector<mpz_class>{1});
  Board chequered(Shape(3, 101));
  for (int cell = 1; cell < 303; cell += 2) chequered.set(cell / 101, cell % 101, Cell::wall);
  mpz_class middle;
  mpz_bin_uiui(middle.get_mpz_t(), 152, 76);
  EXPECT_EQ(rook_polynomial(chequered).at(76), middle);
}

}  // namespace firenet
