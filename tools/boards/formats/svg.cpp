#include "boards/formats/svg.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/system/message.hpp"
#include "base/text/numbers.hpp"
#include "base/text/svg_canvas.hpp"

namespace firenet {
namespace {

constexpr int kMaxCells = 1'000'000;
constexpr int kMaxBoards = 20'000;
constexpr int kCellsWithCircles = 40'000;
constexpr int kCellsInRow = 26;
constexpr int kLettersInCell = 3;
constexpr int kPixelsPerCell = 36;
constexpr int kMaxPixels = 2000;

std::string draw_grid(Shape shape) {
  std::string path;
  for (int row = 1; row < shape.rows(); ++row) path += fmt::format("M0 {}h{}", row, shape.cols());
  for (int col = 1; col < shape.cols(); ++col) path += fmt::format("M{} 0v{}", col, shape.rows());
  return fmt::format(R"(<rect width="{}" height="{}" fill="#faf6ee"/>)"
                     R"(<path d="{}" stroke="#ddd5c4" stroke-width=".03"/>)",
                     shape.cols(), shape.rows(), path);
}

// Viewers refuse a document with a very long attribute, or with very many elements. So marks are
// joined into paths of a moderate length.
class Paths {
 public:
  explicit Paths(std::string style) : style_(std::move(style)) {}

  void add(const std::string& mark) {
    constexpr std::size_t kLongestPath = 20'000;
    if (paths_.empty() || paths_.back().size() > kLongestPath) paths_.emplace_back();
    paths_.back() += mark;
  }

  std::string to_svg() const {
    std::string text;
    for (const std::string& path : paths_)
      text += fmt::format("<path d=\"{}\" {}/>\n", path, style_);
    return text;
  }

 private:
  std::string style_;
  std::vector<std::string> paths_;
};

std::string draw_cells(const Board& board, Cell kind, std::string_view colour) {
  Paths paths(fmt::format(R"(fill="{}")", colour));
  for (int row = 0; row < board.rows(); ++row) {
    for (int col = 0; col < board.cols(); ++col) {
      const int first = col;
      while (col < board.cols() && board.at(row, col) == kind) ++col;
      if (col > first) paths.add(fmt::format("M{0} {1}h{2}v1h-{2}z", first, row, col - first));
    }
  }
  return paths.to_svg();
}

// How many cells a bullet crosses, going one way from a blockhouse.
int range(const Board& board, Position from, int down, int right) {
  int cells = 0;
  for (int row = from.row + down, col = from.col + right;
       row >= 0 && row < board.rows() && col >= 0 && col < board.cols() &&
       board.at(row, col) != Cell::wall;
       row += down, col += right) {
    ++cells;
  }
  return cells;
}

// On a large picture a blockhouse is a dot of a path, and no element of its own.
std::string draw_blockhouses(const std::vector<Position>& blockhouses, bool is_large,
                             std::string_view colour, std::string_view rim) {
  Paths dots(fmt::format(R"(stroke="{}" stroke-width=".55" stroke-linecap="round")", colour));
  std::string houses;
  for (const Position at : blockhouses) {
    if (is_large) {
      dots.add(fmt::format("M{}.5 {}.5h0", at.col, at.row));
    } else {
      houses += fmt::format(R"(<circle cx="{}.5" cy="{}.5" r=".3"/>)", at.col, at.row);
    }
  }
  return fmt::format(R"({}<g fill="{}" stroke="{}" stroke-width=".06">{}</g>)", dots.to_svg(),
                     colour, rim, houses);
}

std::string draw_fire(const Board& board, const std::vector<Position>& blockhouses) {
  Paths fire(R"(stroke="#ec9444" stroke-width=".08")");
  for (const Position at : blockhouses) {
    const int left = range(board, at, 0, -1);
    const int up = range(board, at, -1, 0);
    fire.add(fmt::format("M{} {}.5h{}M{}.5 {}v{}", at.col - left, at.row,
                         left + 1 + range(board, at, 0, 1), at.col, at.row - up,
                         up + 1 + range(board, at, 1, 0)));
  }
  return fire.to_svg();
}

std::string draw_in_colour(const Board& board, const std::vector<Position>& blockhouses,
                           bool is_large) {
  return draw_grid(board.shape()) + draw_cells(board, Cell::hole, "#cfe6f7") +
         draw_cells(board, Cell::wall, "#39424e") + draw_fire(board, blockhouses) +
         draw_blockhouses(blockhouses, is_large, "#c8372d", "#faf6ee") +
         fmt::format(
             R"(<rect width="{}" height="{}" fill="none" stroke="#39424e" stroke-width=".06"/>)",
             board.cols(), board.rows());
}

// Open cells are shaded, or walls that they enclose would look the same. A hole is crossed out. An
// edge between two open cells is thin, and one with an open cell on one side is the outline.
std::string draw_plainly(const Board& board, const std::vector<Position>& blockhouses,
                         bool is_large) {
  Paths inner(R"(stroke="#999" stroke-width=".03")");
  Paths outline(R"(stroke="black" stroke-width=".08" stroke-linecap="square")");
  const auto is_open = [&](int row, int col) {
    return row >= 0 && row < board.rows() && col >= 0 && col < board.cols() &&
           board.at(row, col) == Cell::open;
  };
  for (int row = 0; row <= board.rows(); ++row) {
    for (int col = 0; col <= board.cols(); ++col) {
      if (row < board.rows() && col < board.cols() && board.at(row, col) == Cell::hole)
        inner.add(fmt::format("M{} {}l1 1m0-1l-1 1", col, row));
      for (const auto& [neighbour, way] :
           {std::pair(is_open(row - 1, col), 'h'), {is_open(row, col - 1), 'v'}}) {
        if (!neighbour && !is_open(row, col)) continue;
        (neighbour == is_open(row, col) ? inner : outline)
            .add(fmt::format("M{} {}{}1", col, row, way));
      }
    }
  }
  return draw_cells(board, Cell::open, "#ddd") + inner.to_svg() + outline.to_svg() +
         draw_blockhouses(blockhouses, is_large, "black", "white");
}

std::string draw_caption(Shape shape, const std::string& caption, bool is_plain) {
  return fmt::format(
      R"svg(<text transform="translate({} {}.7) scale(.03)" font-size="17" text-anchor="middle" )svg"
      R"(font-family="{}" fill="{}">{}</text>)",
      shape.cols() / 2.0, shape.rows(), is_plain ? "serif" : "sans-serif",
      is_plain ? "black" : "#39424e", xml_text(caption));
}

}  // namespace

void Picture::add(const Board& board, const std::vector<Position>& blockhouses,
                  const std::string& caption) {
  cells_ += board.shape().cells();
  if (cells_ > kMaxCells || ++boards_ > kMaxBoards) {
    throw limit_error(
        "a picture holds at most {} cells and {} boards; draw fewer, or use <format='text'>",
        with_commas(kMaxCells), with_commas(kMaxBoards));
  }
  // A long caption gets a margin on each side of its board.
  const int margin =
      std::max(0, (static_cast<int>(caption.size()) / kLettersInCell - board.cols() + 1) / 2);
  if (left_ > 1 && left_ + board.cols() + 2 * margin > kCellsInRow) {
    left_ = 1;
    top_ = height_ + 1;
  }
  const bool is_plain = style_ == Style::plain;
  const auto draw = is_plain ? draw_plainly : draw_in_colour;
  elements_ += fmt::format("<g transform=\"translate({} {})\">{}{}</g>\n", left_ + margin, top_,
                           draw(board, blockhouses, cells_ > kCellsWithCircles),
                           draw_caption(board.shape(), caption, is_plain));
  left_ += board.cols() + 2 * margin + 1;
  width_ = std::max(width_, left_);
  height_ = std::max(height_, top_ + board.rows() + 1);
}

std::string Picture::to_svg(std::string_view title) const {
  const double scale =
      std::min<double>(kPixelsPerCell, double{kMaxPixels} / std::max(width_, height_));
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.1f}" height="{1:.1f}" )"
      R"(viewBox="0.5 0.5 {2} {3}"><title>{5}</title>)"
      "\n<rect x=\"0.5\" y=\"0.5\" width=\"{2}\" height=\"{3}\" fill=\"white\"/>\n{4}</svg>\n",
      width_ * scale, height_ * scale, width_, height_, elements_, xml_text(title));
}

}  // namespace firenet
