/* A measure: 1 if the One Up puzzle of a board has a solution, and otherwise 0. The puzzle is to
 * write a number into each open cell, so that every segment of k cells holds the numbers 1 to k. */
#include <stdint.h>

enum { kMostCells = 400, kMostOpen = 64 };

typedef struct {
  int open;                        /* The number of open cells, */
  int across[kMostOpen];           /* and for each its row segment */
  int down[kMostOpen];             /* and its column segment. */
  uint64_t lacking[2 * kMostOpen]; /* By segment. Bit n - 1 stands for the number n. */
} Puzzle;

static int can_fill_from(Puzzle* puzzle, int cell) {
  if (cell == puzzle->open) return 1;
  uint64_t* across = &puzzle->lacking[puzzle->across[cell]];
  uint64_t* down = &puzzle->lacking[puzzle->down[cell]];
  for (uint64_t left = *across & *down; left != 0; left &= left - 1) {
    const uint64_t number = left & -left;
    *across ^= number;
    *down ^= number;
    if (can_fill_from(puzzle, cell + 1)) return 1;
    *across ^= number;
    *down ^= number;
  }
  return 0;
}

/* A board with too many open cells gets -1. */
int firenet_answer(int rows, int cols, const char* cells) {
  Puzzle puzzle = {0};
  int in_column[kMostCells] = {0};
  int in_row = 0;
  int segments = 0;
  for (int row = 0, i = 0; row < rows; ++row) {
    for (int col = 0; col < cols; ++col, ++i) {
      if (cells[i] == 'X') continue;
      if (puzzle.open == kMostOpen) return -1;
      if (col == 0 || cells[i - 1] == 'X') in_row = segments++;
      if (row == 0 || cells[i - cols] == 'X') in_column[col] = segments++;
      puzzle.across[puzzle.open] = in_row;
      puzzle.down[puzzle.open++] = in_column[col];
      puzzle.lacking[in_row] = puzzle.lacking[in_row] << 1 | 1;
      puzzle.lacking[in_column[col]] = puzzle.lacking[in_column[col]] << 1 | 1;
    }
  }
  return can_fill_from(&puzzle, 0);
}

int firenet_max_cells(void) { return kMostCells; }
int firenet_takes_holes(void) { return 0; }
