// The proof of a table of guards. The search follows the table and the recurrence row by row, but
// for the last rows, after which there would be too many pairs to keep. For each way to fill those,
// the recurrence is run backwards once. A pair and such an ending then give the guards of their
// boards.
#include "boards/measure/guards.hpp"

#include <array>
#include <numeric>

#include "base/system/threads.hpp"
#include "boards/census/census.hpp"
#include "boards/measure/measure.hpp"
#include "commands/prove/pair_search.hpp"
#include "commands/prove/prove.hpp"

namespace firenet {
namespace {

constexpr std::uint64_t kMostEndings = 6561;
constexpr std::uint8_t kNever = 100;  // The sum of two still fits a byte.

// The fewest guards for each of the recurrence's states. Places past the last state are kNever.
template <std::size_t kPlaces>
struct GuardProfile {
  using Costs = std::array<std::uint8_t, kPlaces>;

  Costs costs;
  std::int64_t surplus;  // What the table has gained, less what was taken out of the costs.
};

// The pairs before row r are column r of the search. Their state is the number of the table's entry
// as far as its cells have been read. The label of a step is the index of its rows.
template <std::size_t kPlaces>
class GuardSteps {
 public:
  using Profile = GuardProfile<kPlaces>;
  using Costs = typename Profile::Costs;

  GuardSteps(Shape shape, Radix radix, int cells_in_step, std::span<const Step> steps)
      : shape_(shape), radix_(radix), cells_in_step_(cells_in_step), steps_(steps) {
    const std::uint32_t all = (1U << shape.cols()) - 1;
    for (std::uint64_t row = 0; row < radix.fillings(shape.cols()); ++row) {
      const auto [walls, holes] = radix.cells_of(row);
      moves_.push_back(guard_moves(shape.cols(), all & ~static_cast<std::uint32_t>(walls | holes),
                                   static_cast<std::uint32_t>(walls)));
    }
    // Below the board, a row of walls refuses any debt.
    endings_ = {before_row(start().costs, guard_moves(shape.cols(), 0, all))};
    for (; last_col_ > 0 && endings_.size() * moves_.size() <= kMostEndings; --last_col_) {
      std::vector<Costs> longer;
      for (const Moves& row : moves_) {
        for (const Costs& rest : endings_) longer.push_back(before_row(rest, row));
      }
      endings_ = std::move(longer);
    }
  }

  static Profile start() {
    Profile profile{never(), 0};
    profile.costs[0] = 0;
    return profile;
  }
  int columns() const { return last_col_ + 1; }

  template <class Visit>
  void for_each(int col, std::uint32_t entry, const Profile& profile, Visit visit) const {
    if (col == last_col_) {
      if (const auto wrong = wrong_ending(col, {entry, profile.surplus}, 0, profile.costs))
        visit(Claim{*wrong, col, entry, 0}, profile, false);
      return;
    }
    for (std::uint32_t row = 0; row < moves_.size(); ++row) {
      const Reading read = after_row({entry, profile.surplus}, col, row);
      Profile after{after_row(profile.costs, moves_[row]), read.gained};
      const std::uint8_t least = std::ranges::min(after.costs);
      for (std::uint8_t& cost : after.costs)
        cost = cost < kNever ? static_cast<std::uint8_t>(cost - least) : kNever;
      after.surplus -= least;
      visit(Claim{row, col + 1, read.entry, 0}, after, true);
    }
  }

  // The steps of a path read the rows from the last to the first.
  Board board_of(const std::vector<Claim>& path) const {
    std::uint64_t index = 0;
    for (const Claim& claim : path)
      index = index * (&claim == &path.back() ? endings_.size() : moves_.size()) + claim.label;
    Batch batch;
    batch.reset({shape_, radix_.with_holes()}, {0, 1});
    batch.set(0, radix_.cells_of(index));
    return batch.board(0);
  }

  int value_of(const Board& board) const {
    Reading read{0, 0};
    for (int done = 0; done < shape_.rows(); ++done) {
      const int first = (shape_.rows() - 1 - done) * shape_.cols();
      read = after_row(read, done, radix_.index_of(Batch(board).bits(0, first, shape_.cols())));
    }
    return static_cast<int>(read.gained);
  }

 private:
  using Moves = std::vector<std::vector<GuardMove>>;

  struct Reading {
    std::uint32_t entry;
    std::int64_t gained;
  };

  static Costs never() {
    Costs costs;
    costs.fill(kNever);
    return costs;
  }

  static Costs after_row(const Costs& before, const Moves& moves) {
    Costs after = never();
    for (std::size_t from = 0; from < moves.size(); ++from) {
      if (before[from] == kNever) continue;
      for (const auto [to, guards] : moves[from])
        after[to] = std::min<std::uint8_t>(after[to], before[from] + guards);
    }
    return after;
  }

  static Costs before_row(const Costs& after, const Moves& moves) {
    Costs before = never();
    for (std::size_t from = 0; from < moves.size(); ++from) {
      for (const auto [to, guards] : moves[from])
        before[from] = std::min<std::uint8_t>(before[from], after[to] + guards);
    }
    return before;
  }

  // The table takes the digits of the row, the highest first, after `done` other rows.
  Reading after_row(Reading read, int done, std::uint64_t row) const {
    const int first_cell = (shape_.rows() - 1 - done) * shape_.cols();
    for (int left = shape_.cols(); left > 0;) {
      const int left_in_step = (first_cell + left - 1) % cells_in_step_ + 1;
      const int cells = std::min(left, left_in_step);
      left -= cells;
      read.entry = static_cast<std::uint32_t>(read.entry * radix_.fillings(cells) +
                                              radix_.below(radix_.above(row, left), cells));
      if (cells == left_in_step)
        read = {steps_[read.entry].next, read.gained + steps_[read.entry].gain};
    }
    return read;
  }

  // Among the endings whose first rows have that index.
  std::optional<std::uint32_t> wrong_ending(int done, Reading read, std::uint32_t index,
                                            const Costs& costs) const {
    if (done == shape_.rows()) {
      std::uint8_t guards = kNever;
      for (std::size_t state = 0; state < kPlaces; ++state)
        guards = std::min(guards, static_cast<std::uint8_t>(costs[state] + endings_[index][state]));
      return guards != read.gained ? std::optional(index) : std::nullopt;
    }
    const auto rows = static_cast<std::uint32_t>(moves_.size());
    for (std::uint32_t row = 0; row < rows; ++row) {
      if (const auto wrong =
              wrong_ending(done + 1, after_row(read, done, row), index * rows + row, costs))
        return wrong;
    }
    return std::nullopt;
  }

  Shape shape_;
  Radix radix_;
  int cells_in_step_;
  std::span<const Step> steps_;
  int last_col_ = shape_.rows();
  std::vector<Moves> moves_;  // For each way to fill a row.
  std::vector<Costs>
      endings_;  // For each way to fill the last rows, the guards from each state on.
};

}  // namespace

bool can_prove_guards(Shape shape, Radix radix) {
  if (radix.with_holes()) return shape.cols() <= 4;
  return shape.cols() <= 5 || (shape.cols() == 6 && shape.rows() <= 6);
}

std::optional<Mismatch> prove_guards(Shape shape, Radix radix, int cells_in_step,
                                     std::span<const Step> steps, const Context& context) {
  const auto prove_with = [&]<std::size_t kPlaces>() -> std::optional<Mismatch> {
    const GuardSteps<kPlaces> rule(shape, radix, cells_in_step, steps);
    PairSearch<GuardProfile<kPlaces>, GuardSteps<kPlaces>> search(rule, rule.columns(),
                                                                  rule.start());
    // How many pairs there are is not known before the end.
    Progress unshown([&] { return context.progress.should_stop(); });
    context.progress.hide();
    const std::vector<Claim> path =
        with_threads(context.threads, [&] { return search.run(unshown); });
    if (path.empty()) return std::nullopt;
    const Board board = rule.board_of(path);
    const auto right = static_cast<int>(find_measure("guards").of_board(board).number().get_si());
    return Mismatch{board, right, rule.value_of(board)};
  };
  // 3^5 and 3^6, rounded up to whole vectors.
  return shape.cols() <= 5 ? prove_with.operator()<256>() : prove_with.operator()<736>();
}

}  // namespace firenet
