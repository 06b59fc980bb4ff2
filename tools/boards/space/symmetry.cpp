#include "boards/space/symmetry.hpp"

#include <array>
#include <utility>

#include "base/system/message.hpp"
#include "boards/census/census.hpp"

namespace firenet {
namespace {

// The bits of `symmetry` flip the rows, flip the columns and transpose.
int image_of(int row, int col, Shape shape, int symmetry) {
  if ((symmetry & 1) != 0) row = shape.rows() - 1 - row;
  if ((symmetry & 2) != 0) col = shape.cols() - 1 - col;
  if ((symmetry & 4) != 0) std::swap(row, col);
  return row * shape.cols() + col;
}

int image_of(int cell, Shape shape, int symmetry) {
  return image_of(cell / shape.cols(), cell % shape.cols(), shape, symmetry);
}

int other_symmetries(Shape shape) { return shape.rows() == shape.cols() ? 7 : 3; }

// Where the walls of each byte of a layout's index go.
using Images = std::array<std::array<std::uint64_t, 256>, 8>;

Images images_of(Shape shape, int symmetry) {
  Images images{};
  for (int cell = 0; cell < shape.cells(); ++cell) {
    const int image = image_of(cell, shape, symmetry);
    for (std::uint64_t byte = 0; byte < 256; ++byte)
      images[cell / 8][byte] |= ((byte >> (cell % 8)) & 1) << image;
  }
  return images;
}

// Whether no image of board i has a lower index. The highest cell that differs decides.
bool is_lowest(const Batch& batch, std::size_t i) {
  const auto has_lower_image = [&, shape = batch.shape()](int symmetry) {
    for (int row = shape.rows() - 1; row >= 0; --row) {
      for (int col = shape.cols() - 1; col >= 0; --col) {
        const Cell own = batch.cell(i, row * shape.cols() + col);
        const Cell image = batch.cell(i, image_of(row, col, shape, symmetry));
        if (image != own) return image < own;
      }
    }
    return false;
  };
  for (int symmetry = other_symmetries(batch.shape()); symmetry > 0; --symmetry) {
    if (has_lower_image(symmetry)) return false;
  }
  return true;
}

}  // namespace

Sieve keep_lowest(Shape shape) {
  std::vector<Images> symmetries;
  for (int i = other_symmetries(shape); i > 0 && shape.cells() <= kMaxLayoutCells; --i)
    symmetries.push_back(images_of(shape, i));
  return [symmetries, bytes = (shape.cells() + 7) / 8](Batch& batch) {
    batch.keep_if([&](std::size_t i) {
      const std::optional<std::uint64_t> layout = batch.layout_index(i);
      if (!layout) return is_lowest(batch, i);
      const std::uint64_t index = *layout;
      return std::ranges::all_of(symmetries, [&](const Images& images) {
        std::uint64_t image = 0;
        for (int byte = 0; byte < bytes; ++byte)
          image |= images[byte][(index >> (8 * byte)) & 0xff];
        return image >= index;
      });
    });
  };
}

std::vector<Board> other_images(const Board& board, bool with_quarter_turns) {
  std::vector<Board> images;
  images.reserve(7);
  const auto add = [&](Board image) {
    if (image != board && std::ranges::count(images, image) == 0)
      images.push_back(std::move(image));
  };
  for (int flips = 0; flips < 4; ++flips) {
    std::vector<Cell> cells(board.cells().size());
    for (int row = 0; row < board.rows(); ++row) {
      for (int col = 0; col < board.cols(); ++col)
        cells[image_of(row, col, board.shape(), flips)] = board.at(row, col);
    }
    Board flipped(board.shape(), std::move(cells));
    if (with_quarter_turns) add(flipped.transposed());
    add(std::move(flipped));
  }
  return images;
}

// Burnside's lemma: the mean number of boards that a symmetry leaves as they are. Those have one
// kind of cell on each of its cycles.
mpz_class count_symmetry_classes(Shape shape, bool with_holes) {
  mpz_class sum;
  for (int symmetry = 0; symmetry <= other_symmetries(shape); ++symmetry) {
    int cycles = 0;
    for (int cell = 0; cell < shape.cells(); ++cell) {
      int next = image_of(cell, shape, symmetry);
      while (next > cell) next = image_of(next, shape, symmetry);
      if (next == cell) ++cycles;  // It is the lowest cell of its cycle.
    }
    sum += count_boards(cycles, with_holes);
  }
  return sum / (other_symmetries(shape) + 1);
}

namespace {

bool is_side(const Measure& measure) {
  return measure.is_builtin("rows") || measure.is_builtin("cols");
}

Message value_in_words(const Value& value, const Board& board) {
  constexpr int kMostCellsShown = 400;
  return message("{} for {}", to_string(value),
                 board.shape().cells() <= kMostCellsShown
                     ? on_one_line(board)
                     : "a board of " + to_string(board.shape()));
}

Message way_out(const Measure& measure) {
  if (is_side(measure)) return "take narrow-side or long-side, which no turn changes";
  if (!measure.fingerprint || !measure.built_with.empty())
    return "take a measure that no turn changes";
  return "make the measure the same for both";
}

// Turns of the boards of a batch that have one shape, and the board that each is a turn of.
struct TurnedBoards {
  Batch batch;
  std::vector<std::size_t> origins = {};
};

void require_same_on_turns(const Measure& measure, const Part::Turns& turns, const Batch& batch,
                           const Values& values) {
  const Shape shape = batch.shape();
  std::array<TurnedBoards, 2> by_shape;
  by_shape[0].batch.reset({shape, batch.workload().has_holes}, {0, 0});
  by_shape[1].batch.reset({Shape(shape.cols(), shape.rows()), batch.workload().has_holes}, {0, 0});
  Board spare(shape);
  for (std::size_t i = 0; i < batch.size(); ++i) {
    for (const Board& turn : turns.of(batch.board(i, spare))) {
      TurnedBoards& turned = by_shape[turn.shape() == shape ? 0 : 1];
      turned.batch.push_back(turn);
      turned.origins.push_back(i);
    }
  }
  for (const auto& [turned, origins] : by_shape) {
    if (origins.empty()) continue;
    const Values others = measure.of(turned);
    for (std::size_t k = 0; k < origins.size(); ++k) {
      const Value own = value_at(values, origins[k]);
      if (value_at(others, k) == own) continue;
      throw input_error(
          "a turn or reflection changes {}, which is {} and {}, and <unique> keeps only one of the "
          "two; {}, or leave out <unique>",
          measure.name, value_in_words(own, batch.board(origins[k])),
          value_in_words(value_at(others, k), turned.board(k)), way_out(measure));
    }
  }
}

}  // namespace

bool is_asked_for_turns(const Measure& measure, const Part& part) {
  if (!part.turns.of) return false;
  if (measure.fingerprint) return !part.turns.are_assumed_equal;
  if (is_side(measure) && part.shape.rows() == part.shape.cols()) return false;
  return measure.depends_on_orientation && part.turns.has_quarter_turns;
}

Measure checked_on_turns(const Measure& measure, const Part& part) {
  if (!is_asked_for_turns(measure, part)) return measure;
  Measure checked = measure;
  checked.of = [measure, turns = part.turns](const Batch& batch) {
    Values values = measure.of(batch);
    require_same_on_turns(measure, turns, batch, values);
    return values;
  };
  return checked;
}

}  // namespace firenet
