#include "core/order.hpp"

#include <algorithm>
#include <utility>

namespace firenet {

bool is_smaller_board(const Board& left, const Board& right) {
  const auto size_of = [](const Board& board) {
    return std::pair(board.cells().size(), -std::ranges::count(board.cells(), Cell::open));
  };
  if (const auto order = size_of(left) <=> size_of(right); order != 0) return order < 0;
  return std::lexicographical_compare(left.cells().rbegin(), left.cells().rend(),
                                      right.cells().rbegin(), right.cells().rend());
}

bool is_smaller(const Layout& left, const Layout& right) {
  return is_smaller_board(Board(left), Board(right));
}

}  // namespace firenet
