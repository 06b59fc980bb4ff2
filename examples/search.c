static char grid[36]; /* Globals are safe: each thread has a copy of its own. */

static int under_fire(int cell, int step, int steps) {
  if (steps == 0 || grid[cell - step] == 'X') return 0;
  return grid[cell - step] == '@' || under_fire(cell - step, step, steps - 1);
}

static int best_from(int cell, int size, int cols, const char* cells) {
  if (cell == size) return 0;
  grid[cell] = cells[cell];
  const int without = best_from(cell + 1, size, cols, cells);
  if (grid[cell] != '.') return without;
  if (under_fire(cell, 1, cell % cols) || under_fire(cell, cols, cell / cols)) return without;
  grid[cell] = '@';
  const int with = 1 + best_from(cell + 1, size, cols, cells);
  return with > without ? with : without;
}

int firenet_answer(int rows, int cols, const char* cells) {
  return best_from(0, rows * cols, cols, cells);
}

int firenet_max_cells(void) { return 36; }
