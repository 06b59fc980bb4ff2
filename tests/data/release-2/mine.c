#define BULK
/* A right plug-in on global arrays. -DFAULT=... is a statement that it runs on one board. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <firenet/plugin.h>

#ifndef FAULT
#define FAULT
#endif

enum { kMost = 4096 };
static int row_of[kMost], col_of[kMost], owner[kMost], seen[kMost];
int link[kMost]; /* The C library has a function of this name. */

static int augment(int row, int size, const char* cells) {
  for (int cell = row; cell < size && row_of[cell] == row; ++cell) {
    const int col = col_of[cell];
    if (cells[cell] != '.' || seen[col]) continue;
    seen[col] = link[col] = 1;
    if (owner[col] >= 0 && !augment(owner[col], size, cells)) continue;
    owner[col] = row;
    return 1;
  }
  return 0;
}

int firenet_answer(int rows, int cols, const char* cells) {
  const int size = rows * cols;
  int answer = 0;
  if (strcmp(cells, "....X...X") == 0) {
    FAULT;
  }
  for (int i = 0; i < size; ++i) {
    row_of[i] = i % cols == 0 || cells[i - 1] == 'X' ? i : row_of[i - 1];
    col_of[i] = i < cols || cells[i - cols] == 'X' ? i : col_of[i - cols];
    owner[i] = -1;
  }
  for (int row = 0; row < size; ++row) {
    memset(seen, 0, size * sizeof(int));
    answer += augment(row, size, cells);
  }
  return answer;
}

int firenet_max_cells(void) { return kMost; }

#ifdef VERSION
int firenet_plugin_version(void) { return VERSION; }
#endif

#ifdef BULK
void firenet_answer_run(int rows, int cols, uint64_t first, size_t count, uint8_t* answers) {
  char cells[65] = "";
  for (size_t i = 0; i < count; ++i) {
    for (int cell = 0; cell < rows * cols; ++cell) cells[cell] = ".X"[((first + i) >> cell) & 1];
    answers[i] = (uint8_t)firenet_answer(rows, cols, cells);
  }
#ifdef AFTER_BULK
  AFTER_BULK;
#endif
}
#endif
