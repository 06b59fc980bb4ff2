#include "io/draw.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace firenet {
namespace {

constexpr char kBlockhouse = '@';

std::string in_colour(std::string_view drawing) {
  std::string text;
  for (const char symbol : drawing) {
    if (symbol == kBlockhouse) {
      text += "\033[1;31m@\033[0m";
    } else if (symbol == 'X') {
      text += "\033[7mX\033[0m";
    } else {
      text += symbol;
    }
  }
  return text;
}

}  // namespace

std::vector<std::string> rows_of(const Board& board) {
  const std::string text = to_string(board);
  std::vector<std::string> rows;
  for (std::size_t start = 0; start < text.size(); start += board.cols() + 1) {
    rows.push_back(text.substr(start, board.cols()));
  }
  return rows;
}

std::string on_one_line(const Board& board) {
  std::string text = to_string(board);
  text.pop_back();
  std::ranges::replace(text, '\n', '/');
  return text;
}

std::string draw_placement(const Board& board, const Certificate& certificate, bool colour) {
  std::string text = to_string(board);
  for (const auto [row, col] : certificate.blockhouses) {
    text[row * (board.cols() + 1) + col] = kBlockhouse;
  }
  return colour ? in_colour(text) : text;
}

std::string draw_beside_best(const Board& board) {
  std::vector<std::string> placed = rows_of(board);
  for (const auto [row, col] : certify(board).blockhouses) placed[row][col] = kBlockhouse;
  const int width = std::max(board.cols(), 5);
  std::string text = fmt::format("    {:{}}   best placement\n", "board", width);
  for (auto best = placed.begin(); const std::string& row : rows_of(board)) {
    text += fmt::format("    {:{}}   {}\n", row, width, *best++);
  }
  return text;
}

std::string to_input(const Board& board) {
  std::string text = std::to_string(board.rows());
  if (board.cols() != board.rows()) text += ' ' + std::to_string(board.cols());
  return text + '\n' + to_string(board);
}

}  // namespace firenet
