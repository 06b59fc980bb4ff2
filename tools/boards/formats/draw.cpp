#include "boards/formats/draw.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <firenet/error.hpp>

#include "base/text/decoder.hpp"

namespace firenet {
namespace {

constexpr char kBlockhouse = '@';
constexpr int kLargestSideDrawn = 40;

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

std::string draw_placement(const Board& board, const std::vector<Position>& blockhouses,
                           bool colour) {
  std::string text = to_string(board);
  for (const auto [row, col] : blockhouses) {
    text[row * (board.cols() + 1) + col] = kBlockhouse;
  }
  return colour ? in_colour(text) : text;
}

Board board_of_rows(const std::vector<std::string>& rows) {
  std::vector<Cell> cells;
  for (const std::string& row : rows) {
    for (const char symbol : row) {
      const std::size_t kind = std::string_view(".Xo").find(symbol);
      if (kind == std::string_view::npos || row.size() != rows[0].size())
        throw InputError("a board is malformed");
      cells.push_back(static_cast<Cell>(kind));
    }
  }
  const Shape shape(static_cast<int>(rows.size()),
                    rows.empty() ? 0 : static_cast<int>(rows[0].size()));
  return {shape, std::move(cells)};
}

Board board_of_line(const std::string& line) {
  std::vector<std::string> rows;
  for (std::size_t start = 0; start < line.size(); start += rows.back().size() + 1)
    rows.push_back(line.substr(start, line.find('/', start) - start));
  return board_of_rows(rows);
}

std::string draw_beside(const Board& board, std::string_view title,
                        std::vector<Position> (*place)(const Board&), const ProblemWriter& writer) {
  if (board.shape().long_side() > kLargestSideDrawn) return "";
  const std::vector<Position> blockhouses = place(board);
  const std::size_t width = std::max<std::size_t>(from_utf8(writer.row(board, 0)).size(), 5);
  const std::size_t stride = 1 + writer.problem().between_cells.size();
  std::string text = fmt::format("    {:{}}   {}\n", "board", width, title);
  for (int row = 0; row < board.rows(); ++row) {
    std::u32string best = from_utf8(writer.row(board, row));
    for (const Position at : blockhouses) {
      if (at.row == row) best[at.col * stride] = kBlockhouse;
    }
    text += fmt::format("    {:{}}   ", writer.row(board, row), width);
    for (const char32_t symbol : best) text += to_utf8(symbol);
    text += '\n';
  }
  return text;
}

std::string draw_beside_best(const Board& board, const ProblemWriter& writer) {
  return draw_beside(
      board, "best placement", [](const Board& one) { return certify(one).blockhouses; }, writer);
}

std::string mismatch_line(const Board& board, int expected, std::optional<std::int64_t> actual,
                          int most_cells) {
  const auto layout = board.layout();
  return fmt::format("{}{}: the answer is {}{}",
                     board.shape().cells() <= most_cells
                         ? on_one_line(board)
                         : fmt::format("a board of {}", to_string(board.shape())),
                     layout ? fmt::format(" (index {})", layout->index()) : "", expected,
                     actual ? fmt::format(", not {}", *actual) : "");
}

std::string draw_mismatch(const Mismatch& mismatch) {
  return fmt::format("  {}\n{}", short_line(mismatch), draw_beside_best(mismatch.board));
}

}  // namespace firenet
