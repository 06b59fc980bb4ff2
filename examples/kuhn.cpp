// A right solver in one function: augmenting paths from row segments to column segments.
#include <vector>

static std::vector<std::vector<int>> crossings;  // A segment is named by its first cell.
static std::vector<int> owner, seen;

static bool augment(int row, int search) {
  for (const int col : crossings[row]) {
    if (seen[col] == search) continue;
    seen[col] = search;
    if (owner[col] < 0 || augment(owner[col], search)) return owner[col] = row, true;
  }
  return false;
}

extern "C" int firenet_answer(int rows, int cols, const char* cells) {
  crossings.assign(rows * cols, {});
  owner = seen = std::vector<int>(rows * cols, -1);
  std::vector<int> top(cols);
  for (int cell = 0, left = 0; cell < rows * cols; ++cell) {
    if (cell % cols == 0 || cells[cell - 1] == 'X') left = cell;
    if (cell < cols || cells[cell - cols] == 'X') top[cell % cols] = cell;
    if (cells[cell] == '.') crossings[left].push_back(top[cell % cols]);
  }
  int answer = 0;
  for (int row = 0; row < rows * cols; ++row) answer += augment(row, row) ? 1 : 0;
  return answer;
}
