// Turning a board over keeps its answer, so layouts are read from the high bits of the index to the
// low ones. The layouts of a run then differ only in their last steps, and share all the others.
#include "automaton/row_table.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "automaton/last_rows.hpp"

namespace firenet {
namespace {

// A layout too wide to be read by rows has more cells than this in its top row.
constexpr int kTopCells = kMaxRowTableWidth;

// Gathers the walls of a column with one multiplication. With no more rows than columns, no two of
// its partial products meet.
class ColumnReader {
 public:
  explicit ColumnReader(Shape shape)
      : shift_((shape.rows() - 1) * (shape.cols() - 1)), low_bits_((1 << shape.rows()) - 1) {
    for (int row = 0; row < shape.rows(); ++row) {
      first_col_ |= std::uint64_t{1} << (row * shape.cols());
      multiplier_ |= std::uint64_t{1} << (row * (shape.cols() - 1));
    }
  }

  std::uint64_t walls(std::uint64_t index, int col) const {
    return ((((index >> col) & first_col_) * multiplier_) >> shift_) & low_bits_;
  }

 private:
  int shift_;
  std::uint64_t low_bits_;
  std::uint64_t first_col_ = 0;
  std::uint64_t multiplier_ = 0;
};

}  // namespace

RowTable::RowTable(int width, std::span<const Transition> transitions)
    : width_(width), transitions_(transitions), gains_(transitions.size() / sizeof(CacheLine) + 1) {
  std::ranges::transform(transitions, reinterpret_cast<std::uint8_t*>(gains_.data()), gain);
}

RowTable::Cursor RowTable::advance(Cursor cursor, std::uint64_t walls) const {
  const Transition transition = transitions_[(cursor.state << width_) + walls];
  return {next_state(transition), static_cast<std::uint8_t>(cursor.count + gain(transition))};
}

RowTable::Cursor RowTable::read_rows_down_to(int last_row, Shape shape, std::uint64_t index) const {
  const std::uint64_t row_mask = (std::uint64_t{1} << width_) - 1;
  Cursor cursor;
  for (int row = shape.rows() - 1; row >= last_row; --row) {
    cursor = advance(cursor, (index >> (row * width_)) & row_mask);
  }
  return cursor;
}

RowTable::Cursor RowTable::read_cols_down_to(int last_col, Shape shape, std::uint64_t index) const {
  const ColumnReader columns(shape);
  Cursor cursor;
  for (int col = shape.cols() - 1; col >= last_col; --col) {
    cursor = advance(cursor, columns.walls(index, col));
  }
  return cursor;
}

// A layout's look-ups depend on each other. So a group of layouts takes each step together, and the
// look-ups of different ones overlap.
void RowTable::answer_each(Shape shape, std::span<const std::uint64_t> indices,
                           std::span<std::uint8_t> answers) const {
  constexpr std::size_t kGroup = 256;
  const std::uint64_t row_mask = (std::uint64_t{1} << width_) - 1;
  for (std::size_t first = 0; first < indices.size(); first += kGroup) {
    const auto group = indices.subspan(first, std::min(kGroup, indices.size() - first));
    std::array<Transition, kGroup> sums;  // The state, and as its gain the count so far.
    std::fill_n(sums.begin(), group.size(), 0);
    const auto step = [&, table = transitions_.data(), width = width_](auto walls_of) {
      for (std::size_t i = 0; i < group.size(); ++i) {
        sums[i] = table[(next_state(sums[i]) << width) + walls_of(group[i])] + gain(sums[i]);
      }
    };
    for (int line = shape.cells() / width_ - 1; line >= 0; --line) {
      if (shape.cols() == width_) {
        step([&, low = line * width_](std::uint64_t index) { return (index >> low) & row_mask; });
      } else {
        step([&, columns = ColumnReader(shape)](std::uint64_t index) {
          return columns.walls(index, line);
        });
      }
    }
    std::transform(sums.begin(), sums.begin() + group.size(), &answers[first], gain);
  }
}

// Blocks of layouts that differ only in their top two rows. The other rows of the next block are
// read a block ahead, so that the kernel never waits for those look-ups.
void RowTable::answer_two_rows(Shape shape, std::uint64_t first,
                               std::span<std::uint8_t> answers) const {
  const std::size_t block = std::size_t{1} << (2 * width_);
  const RowSteps steps{transitions_.data(), gains()};
  Cursor next = read_rows_down_to(2, shape, first);
  for (std::size_t done = 0; done < answers.size(); done += block) {
    const Cursor cursor = std::exchange(next, read_rows_down_to(2, shape, first + done + block));
    add_last_rows(width_, steps, cursor.state, cursor.count, &answers[done]);
  }
}

// The block of layouts that differ from `first` in the first cells of their top row, read by
// columns. Each of the last columns doubles the cursors: its top cell is open, or it is a wall.
void RowTable::answer_top_cells(Shape shape, std::uint64_t first, std::uint8_t* answers) const {
  const ColumnReader columns(shape);
  std::array<Cursor, 1 << kTopCells> cursors;
  cursors[0] = read_cols_down_to(kTopCells, shape, first);
  for (int col = kTopCells - 1; col >= 0; --col) {
    const std::uint64_t walls = columns.walls(first, col);
    for (std::size_t i = 0; i < cursors.size(); i += std::size_t{2} << col) {
      cursors[i + (std::size_t{1} << col)] = advance(cursors[i], walls | 1);
      cursors[i] = advance(cursors[i], walls);
    }
  }
  std::ranges::transform(cursors, answers, &Cursor::count);
}

// Answers as much of the start of a run as one method can, and returns how much that is.
std::size_t RowTable::answer_start_by_rows(Shape shape, std::uint64_t first,
                                           std::span<std::uint8_t> answers) const {
  const std::size_t rows = std::size_t{1} << width_;
  const std::size_t block = rows * rows;
  if (shape.rows() >= 2 && first % block == 0 && answers.size() >= block) {
    answers = answers.first(answers.size() / block * block);
    answer_two_rows(shape, first, answers);
    return answers.size();
  }
  const Cursor cursor = read_rows_down_to(1, shape, first);
  const std::uint8_t* top_row = gains() + cursor.state * rows + first % rows;
  const std::size_t size = std::min(answers.size(), rows - first % rows);
  std::transform(top_row, top_row + size, answers.begin(),
                 [count = cursor.count](std::uint8_t more) {
                   return static_cast<std::uint8_t>(count + more);
                 });
  return size;
}

std::size_t RowTable::answer_start_by_cols(Shape shape, std::uint64_t first,
                                           std::span<std::uint8_t> answers) const {
  constexpr std::size_t kBlock = 1 << kTopCells;
  if (shape.cols() >= kTopCells && first % kBlock == 0 && answers.size() >= kBlock) {
    answer_top_cells(shape, first, answers.data());
    return kBlock;
  }
  answers[0] = read_cols_down_to(0, shape, first).count;
  return 1;
}

void RowTable::answer_run(const Layout& first, std::span<std::uint8_t> answers) const {
  const Shape shape = first.shape();
  for (std::size_t done = 0; done < answers.size();) {
    done += shape.cols() == width_
                ? answer_start_by_rows(shape, first.index() + done, answers.subspan(done))
                : answer_start_by_cols(shape, first.index() + done, answers.subspan(done));
  }
}

}  // namespace firenet
