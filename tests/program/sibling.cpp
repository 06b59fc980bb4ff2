// A right solution of each sibling problem, by the flags that describe its format:
//   sibling OPEN WALL SIZE FRAMING [label] [holes-as-walls] [swapped] [first-fit]
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

namespace {

std::vector<std::vector<int>> edges;
std::vector<int> owner, seen;
bool is_first_fit = false;

bool augment(int row, int search) {
  for (const int col : edges[row]) {
    if (owner[col] < 0) return owner[col] = row, true;
  }
  for (const int col : edges[row]) {
    if (seen[col] == search || is_first_fit) continue;
    seen[col] = search;
    if (augment(owner[col], search)) return owner[col] = row, true;
  }
  return false;
}

int solve(int rows, int cols, char open, char wall, bool holes_are_walls) {
  edges.assign(rows * cols, {});
  std::vector<int> top(cols, -1);
  for (int cell = 0, left = -1; cell < rows * cols; ++cell) {
    char symbol = 0;
    std::cin >> symbol;
    if (cell % cols == 0 || left < 0) left = cell;
    if (top[cell % cols] < 0) top[cell % cols] = cell;
    if (symbol == open) edges[left].push_back(top[cell % cols]);
    if (symbol == wall || (holes_are_walls && symbol != open)) left = top[cell % cols] = -1;
  }
  owner = seen = std::vector<int>(rows * cols, -1);
  int answer = 0;
  // What a failed search saw leads nowhere until a search succeeds.
  for (int row = 0; row < rows * cols; ++row) answer += augment(row, answer) ? 1 : 0;
  return answer;
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv, argv + argc);
  const auto has = [&](const char* word) {
    return std::count(words.begin(), words.end(), word) != 0;
  };
  is_first_fit = has("first-fit");
  int count = has("one") ? 1 : 1 << 30;
  if (has("count")) std::cin >> count;
  for (int number = 1, rows = 0; number <= count && std::cin >> rows; ++number) {
    if (rows == 0 && has("zero")) break;
    int cols = rows;
    if (!has("square")) std::cin >> cols;
    if (has("swapped")) std::swap(rows, cols);
    if (has("label")) std::cout << "Case :" << number << '\n';
    std::cout << solve(rows, cols, argv[1][0], argv[2][0], has("holes-as-walls")) << '\n';
  }
}
