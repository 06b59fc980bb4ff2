/* A right contest solution: it reads boards until a size of 0, and prints each answer. */
#include <stdio.h>

static char grid[4][5];
static int side, best;

static int is_free(int row, int col) {
  for (int r = row - 1; r >= 0 && grid[r][col] != 'X'; --r) {
    if (grid[r][col] == '@') return 0;
  }
  for (int c = col - 1; c >= 0 && grid[row][c] != 'X'; --c) {
    if (grid[row][c] == '@') return 0;
  }
  return grid[row][col] == '.';
}

static void search(int cell, int placed) {
  if (placed > best) best = placed;
  if (cell == side * side) return;
  search(cell + 1, placed);
  if (!is_free(cell / side, cell % side)) return;
  grid[cell / side][cell % side] = '@';
  search(cell + 1, placed + 1);
  grid[cell / side][cell % side] = '.';
}

int main(void) {
  while (scanf("%d", &side) == 1 && side >= 1 && side <= 4) {
    for (int row = 0; row < side; ++row) {
      if (scanf("%4s", grid[row]) != 1) return 1;
    }
    best = 0;
    search(0, 0);
    printf("%d\n", best);
  }
  return 0;
}
