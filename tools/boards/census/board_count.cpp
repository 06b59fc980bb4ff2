#include "boards/census/board_count.hpp"

namespace firenet {

mpz_class count_boards(int cells, bool with_holes) {
  mpz_class count;
  mpz_ui_pow_ui(count.get_mpz_t(), with_holes ? 3 : 2, cells);
  return count;
}

mpz_class count_boards_by_walls(int cells, int walls, bool with_holes) {
  mpz_class count;
  mpz_bin_uiui(count.get_mpz_t(), cells, walls);
  if (with_holes && walls < cells) count <<= cells - walls;
  return count;
}

}  // namespace firenet
