/* Tries every placement, with a global array as contest programs have. */
static char grid[64];

static int sees(int cell, int step, int steps) {
  for (; steps > 0 && grid[cell -= step] != 'X'; --steps) {
    if (grid[cell] == '@') return 1;
  }
  return 0;
}

int firenet_answer(int rows, int cols, const char* cells) {
  static int at;
  if (at == rows * cols) return 0;
  const int cell = at++;
  grid[cell] = cells[cell];
  int best = firenet_answer(rows, cols, cells);
  if (grid[cell] == '.' && !sees(cell, 1, cell % cols) && !sees(cell, cols, cell / cols)) {
    grid[cell] = '@';
    const int with_it = 1 + firenet_answer(rows, cols, cells);
    if (with_it > best) best = with_it;
  }
  return --at, best;
}

int firenet_max_cells(void) { return 36; }
