// Turning a board over keeps its answer, so boards are read from the high digits of the index to
// the low ones. The boards of a run then differ only in their last steps, and share all the others.
#include "automaton/row_table.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "automaton/column_run.hpp"
#include "automaton/last_rows.hpp"

namespace firenet {
namespace {

// A row or a column, a cell at a time.
std::uint64_t line_of_mask(Shape shape, bool is_row, int line, const std::uint64_t* mask) {
  std::uint64_t bits = 0;
  for (int i = 0; i < (is_row ? shape.cols() : shape.rows()); ++i) {
    const int cell = is_row ? line * shape.cols() + i : i * shape.cols() + line;
    bits |= (mask[cell / 64] >> (cell % 64) & 1) << i;
  }
  return bits;
}

}  // namespace

RowTable::RowTable(int width, Radix radix, std::span<const Transition> transitions)
    : width_(width),
      radix_(radix),
      rows_(radix.fillings(width)),
      transitions_(transitions),
      gains_(transitions.size() / sizeof(CacheLine) + 1) {
  std::ranges::transform(transitions, reinterpret_cast<std::uint8_t*>(gains_.data()), gain);
}

RowTable::Cursor RowTable::read_rows_down_to(int last_row, Shape shape, std::uint64_t index) const {
  Cursor cursor;
  for (int row = shape.rows() - 1; row >= last_row; --row) {
    const Transition transition =
        transitions_[cursor.state * rows_ +
                     radix_.below(radix_.above(index, row * width_), width_)];
    cursor = {next_state(transition), static_cast<std::uint8_t>(cursor.count + gain(transition))};
  }
  return cursor;
}

// A board's look-ups depend on each other. So a group of boards takes each step together, and the
// look-ups of different ones overlap.
void RowTable::answer_masks(Shape shape, const std::uint64_t* walls, const std::uint64_t* holes,
                            std::span<std::uint8_t> answers) const {
  constexpr std::size_t kGroup = 256;
  const std::size_t words = mask_words(shape);
  const bool by_rows = shape.cols() == width_;
  for (std::size_t first = 0; first < answers.size(); first += kGroup) {
    const std::size_t size = std::min(kGroup, answers.size() - first);
    std::array<Transition, kGroup> sums;  // The state, and as its gain the count so far.
    std::fill_n(sums.begin(), size, 0);
    // line_of(mask) gives the bits of the line that is read.
    const auto step = [&, table = transitions_.data(), rows = rows_](auto line_of) {
      const auto take = [&](auto index_at) {
        for (std::size_t i = 0, at = first * words; i < size; ++i, at += words)
          sums[i] = table[next_state(sums[i]) * rows + index_at(at)] + gain(sums[i]);
      };
      if (holes == nullptr) return take([&](std::size_t at) { return line_of(walls + at); });
      take([&](std::size_t at) {
        return kWithHoles.index_of_eight({line_of(walls + at), line_of(holes + at)});
      });
    };
    for (int line = shape.cells() / width_ - 1; line >= 0; --line) {
      if (by_rows && (line * width_) % 64 + width_ <= 64) {
        step([word = line * width_ / 64, low = line * width_ % 64, all = (1U << width_) - 1](
                 const std::uint64_t* mask) { return mask[word] >> low & all; });
      } else if (words == 1) {
        step([line, columns = ColumnReader(shape)](const std::uint64_t* mask) {
          return columns.of(*mask, line);
        });
      } else {
        step([&](const std::uint64_t* mask) { return line_of_mask(shape, by_rows, line, mask); });
      }
    }
    std::transform(sums.begin(), sums.begin() + size, &answers[first], gain);
  }
}

// Blocks of boards that differ only in their top two rows. The other rows of the next block are
// read a block ahead, so that the kernel never waits for those look-ups.
void RowTable::answer_two_rows(Shape shape, std::uint64_t first,
                               std::span<std::uint8_t> answers) const {
  const std::size_t block = rows_ * rows_;
  const RowSteps steps{transitions_.data(), gains()};
  Cursor next = read_rows_down_to(2, shape, first);
  for (std::size_t done = 0; done < answers.size(); done += block) {
    const Cursor cursor = std::exchange(next, read_rows_down_to(2, shape, first + done + block));
    add_last_rows(rows_, steps, cursor.state, cursor.count, &answers[done]);
  }
}

// Answers as much of the start of a run as one method can, and returns how much that is.
std::size_t RowTable::answer_start_by_rows(Shape shape, std::uint64_t first,
                                           std::span<std::uint8_t> answers) const {
  const std::size_t block = rows_ * rows_;
  if (shape.rows() >= 2 && answers.size() >= block && first % block == 0) {
    answers = answers.first(answers.size() / block * block);
    answer_two_rows(shape, first, answers);
    return answers.size();
  }
  const Cursor cursor = read_rows_down_to(1, shape, first);
  const std::size_t start = radix_.below(first, width_);
  const std::uint8_t* top_row = gains() + cursor.state * rows_ + start;
  const std::size_t size = std::min(answers.size(), rows_ - start);
  std::transform(top_row, top_row + size, answers.begin(),
                 [count = cursor.count](std::uint8_t more) {
                   return static_cast<std::uint8_t>(count + more);
                 });
  return size;
}

void RowTable::answer_run(const RunStart& run, std::span<std::uint8_t> answers) const {
  for (std::size_t done = 0; done < answers.size();) {
    const RunStart rest = {run.shape, radix_, run.first + done};
    done += run.shape.cols() == width_
                ? answer_start_by_rows(run.shape, rest.first, answers.subspan(done))
                : answer_start_by_cols(transitions_, rest, answers.subspan(done));
  }
}

}  // namespace firenet
