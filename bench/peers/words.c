/* The baseline for boards with holes, and for boards of 65 to 225 cells, as a plug-in. Kuhn's
   augmenting paths on bit masks, with a look ahead for a free column segment. It takes up to 16
   columns and 128 segments of each kind. */
#include <stdint.h>

typedef unsigned __int128 Set;

static Set edges[128], seen, unmatched;
static signed char mate[128];

static int lowest(Set set) {
  return (uint64_t)set ? __builtin_ctzll((uint64_t)set)
                       : 64 + __builtin_ctzll((uint64_t)(set >> 64));
}

static int augment(int row_segment) {
  Set next = edges[row_segment] & unmatched;
  if (next) {
    const int column_segment = lowest(next);
    unmatched ^= (Set)1 << column_segment;
    mate[column_segment] = row_segment;
    return 1;
  }
  next = edges[row_segment] & ~seen;
  seen |= next;
  for (; next; next &= next - 1) {
    const int column_segment = lowest(next);
    if (augment(mate[column_segment])) {
      mate[column_segment] = row_segment;
      return 1;
    }
  }
  return 0;
}

int firenet_answer(int rows, int cols, const char* cells) {
  Set above[16] = {0}, fresh = 1;
  int segments = 0;
  for (int row = 0; row < rows; ++row) {
    Set segment = 0;
    for (int col = 0; col < cols; ++col) {
      const char cell = *cells++;
      if (cell == 'X') {
        edges[segments] = segment;
        segments += segment != 0;
        segment = above[col] = 0;
      } else if (cell == '.') {
        if (!above[col]) above[col] = fresh, fresh <<= 1;
        segment |= above[col];
      }
    }
    edges[segments] = segment;
    segments += segment != 0;
  }
  int answer = 0;
  unmatched = ~(Set)0, seen = 0;
  for (int segment = 0; segment < segments; ++segment) {
    if (augment(segment)) ++answer, seen = 0;
  }
  return answer;
}

int firenet_max_cells(void) { return 225; }
