// Turning a board over keeps its answer, so layouts are read from the high bits of the index to the
// low ones. The layouts of a run then differ only in their last steps, and share all the others.
#include "automaton/row_table.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "automaton/column_run.hpp"
#include "automaton/last_rows.hpp"

namespace firenet {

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

void RowTable::answer_run(const Layout& first, std::span<std::uint8_t> answers) const {
  const Shape shape = first.shape();
  for (std::size_t done = 0; done < answers.size();) {
    done += shape.cols() == width_
                ? answer_start_by_rows(shape, first.index() + done, answers.subspan(done))
                : answer_start_by_cols(transitions_, shape, first.index() + done,
                                       answers.subspan(done));
  }
}

}  // namespace firenet
