// Dynamic programming over the lines of a board, for the measures that are about placements.
//
// Think of the lines as rows. After some rows, a *state* says what matters of each column's current
// segment, such as whether it has a blockhouse. Each state that can be reached has a *total* of the
// placements that lead to it, such as their number. A Rule defines both:
//
//   Total                                  with start(), add(other), and is_empty() when it is new
//   states(), slot_of(state)               a dense numbering of the states; 0 is the first state
//   after_walls(state, walls, with_open)   the state once the columns of `walls` have ended, or
//                                          nothing; `with_open` are those that had an open cell
//   extend(state, total, segment, reach)   calls reach(state, total) for each way to fill a segment
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <firenet/certificate.hpp>

#include "core/batch.hpp"

namespace firenet {

// A row, or of a board with more columns than rows a column, with a bit for each cell.
struct LineBits {
  std::uint32_t open = 0;
  std::uint32_t walls = 0;

  bool operator==(const LineBits&) const = default;

  // Takes out, and returns, the open cells of the first segment that has any.
  std::uint32_t take_segment() {
    // Adding the lowest open cell carries through the cells above it, as far as a wall.
    const std::uint32_t segment = open & ~(~walls + (open & -open));
    open ^= segment;
    return segment;
  }
};

// The lines of board i, from the last to the first. That way, boards that follow each other in a
// space differ only towards the end of the list. The narrow side must be below 32.
void read_lines(const Batch& batch, std::size_t i, std::vector<LineBits>& lines);

// The cell of a bit of such a line.
inline Position cell_of_line(Shape shape, int line, int bit) {
  const int along = shape.long_side() - 1 - line;
  return shape.cols() > shape.rows() ? Position{bit, along} : Position{along, bit};
}

struct LineSegment {
  int line;
  std::uint32_t open;
};

// For a Rule whose state is the set of columns whose current segment has a blockhouse.
struct TakenColumns {
  int width;

  std::size_t states() const { return std::size_t{1} << width; }
  static std::size_t slot_of(std::uint32_t taken) { return taken; }
  static std::optional<std::uint32_t> after_walls(std::uint32_t taken, std::uint32_t walls,
                                                  std::uint32_t /*with_open*/) {
    return taken & ~walls;
  }
};

template <class Rule>
class LineScan {
 public:
  using Total = typename Rule::Total;

  explicit LineScan(const Batch& batch)
      : batch_(batch),
        rule_(batch.shape().narrow_side()),
        sums_(rule_.states()),
        reached_(rule_.states() + 1),
        keeps_levels_(batch.size() > 1 &&
                      rule_.states() * batch.shape().long_side() <= kMostKeptStates),
        levels_(keeps_levels_ ? batch.shape().long_side() + 1 : 2) {}

  // The total of board i of the batch. Lines that it shares with the board before are not read
  // again.
  Total total_of(std::size_t i) {
    std::swap(lines_, lines_before_);
    read_lines(batch_, i, lines_);
    std::size_t done = 0;
    if (keeps_levels_) done = std::ranges::mismatch(lines_, lines_before_).in1 - lines_.begin();
    if (done == 0) level(0) = {{{0, Total::start()}}, 0};
    for (; done < lines_.size(); ++done) read(static_cast<int>(done), level(done), level(done + 1));

    Total total;
    for (const Level& last = level(done); const Entry& entry : last.entries) {
      if (rule_.after_walls(entry.state, (1U << batch_.shape().narrow_side()) - 1, last.with_open))
        total.add(entry.total);
    }
    return total;
  }

 private:
  static constexpr std::size_t kMostKeptStates = 1 << 22;

  struct Entry {
    std::uint32_t state;
    Total total;
  };
  // All that is known after some lines.
  struct Level {
    std::vector<Entry> entries;
    std::uint32_t with_open;
  };

  Level& level(std::size_t lines) { return levels_[keeps_levels_ ? lines : lines % 2]; }

  void read(int number, const Level& before, Level& after) {
    const LineBits line = lines_[number];
    after.with_open = (before.with_open & ~line.walls) | line.open;
    LineBits left = line;
    const auto next_segment = [&] { return LineSegment{number, left.take_segment()}; };
    // The walls of the line and its first segment take one step.
    step(before.entries, after.entries,
         [&, first = next_segment()](const Entry& entry, auto reach) {
           const auto state = rule_.after_walls(entry.state, line.walls, before.with_open);
           if (!state) return;
           if (first.open == 0) return reach(*state, entry.total);
           rule_.extend(*state, entry.total, first, reach);
         });
    while (left.open != 0) {
      step(after.entries, after.entries,
           [&, segment = next_segment()](const Entry& entry, auto reach) {
             rule_.extend(entry.state, entry.total, segment, reach);
           });
    }
  }

  // Adds up, by state, all that the entries lead to. Whether a state is new is too hard to predict
  // for a branch.
  template <class Follow>
  void step(const std::vector<Entry>& from, std::vector<Entry>& to, Follow follow) {
    std::uint32_t* end = reached_.data();
    for (const Entry& entry : from) {
      follow(entry, [&](std::uint32_t state, const Total& total) {
        Total& sum = sums_[rule_.slot_of(state)];
        *end = state;
        end += sum.is_empty() ? 1 : 0;
        sum.add(total);
      });
    }
    to.clear();
    for (const std::uint32_t state : std::span(reached_.data(), end))
      to.push_back({state, std::exchange(sums_[rule_.slot_of(state)], {})});
  }

  const Batch& batch_;
  Rule rule_;
  std::vector<Total> sums_;  // By slot. All are empty between steps.
  std::vector<std::uint32_t> reached_;
  bool keeps_levels_;
  std::vector<Level> levels_;
  std::vector<LineBits> lines_;
  std::vector<LineBits> lines_before_;
};

}  // namespace firenet
