#include "boards/space/board_list.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include "base/system/message.hpp"
#include "base/text/numbers.hpp"
#include "boards/space/filters.hpp"
#include "boards/space/symmetry.hpp"

namespace firenet {
namespace {

constexpr std::uint64_t kMostBoards = 1 << 23;
constexpr std::uint64_t kMostCells = 1 << 27;

Part listed(Shape shape, const std::shared_ptr<const std::vector<Cell>>& cells) {
  const auto make = [cells, each = shape.cells()](Range ranks, Batch& batch) {
    for (std::size_t i = 0; i < ranks.size(); ++i)
      batch.set(i, std::span(*cells).subspan((ranks.begin + i) * each, each));
  };
  std::ptrdiff_t most_open = 0;
  for (auto board = cells->begin(); board != cells->end(); board += shape.cells())
    most_open = std::max(most_open, std::count(board, board + shape.cells(), Cell::open));
  return {.shape = shape,
          .ranks = cells->size() / shape.cells(),
          .has_holes = std::ranges::find(*cells, Cell::hole) != cells->end(),
          .is_exhaustive = false,
          .most_open = static_cast<int>(most_open),
          .make = make};
}

std::vector<Board> turns_among(const BoardSet& boards, const Board& board) {
  std::vector<Board> turns = other_images(board, true);
  std::erase_if(turns, [&](const Board& turn) { return !boards.contains(turn); });
  return turns;
}

}  // namespace

BoardList::BoardList(const Selection& selection)
    : kept_(checked({.unique = selection.unique,
                     .limit = selection.limit,
                     .where = selection.where,
                     .own_measures = selection.own_measures})),
      conditions_(conditions_of(kept_)) {}

Part::Turns BoardList::turns() const {
  if (!kept_.unique) return {};
  return {[met = met_](const Board& board) { return turns_among(*met, board); }, true,
          kept_.own_measures.are_assumed_symmetric};
}

// A later turn of a board is never kept, but a condition must say the same of it as of the first.
bool BoardList::keeps(const Board& board) {
  if (kept_.unique && !met_->insert(board)) return false;
  const bool is_first = !kept_.unique || turns_among(*met_, board).empty();
  const Part alone{.shape = board.shape(), .ranks = 1, .turns = is_first ? Part::Turns() : turns()};
  const auto is_asked = [&](const Condition& one) {
    return is_asked_for_turns(one.measure(), alone);
  };
  if (!is_first && std::ranges::none_of(conditions_, is_asked)) return false;
  for (const Condition& condition : conditions_) {
    const Measure& measure = condition.measure();
    const Value value =
        is_first ? measure.of_board(board) : checked_on_turns(measure, alone).of_board(board);
    if (!condition.holds(value.number())) return false;
  }
  return is_first;
}

void BoardList::add(const Board& board) {
  if (!keeps(board)) return;
  cells_ += board.cells().size();
  if (order_.size() == kMostBoards || cells_ > kMostCells) {
    throw limit_error("a list has at most {} boards and {} cells; take its start with <limit={}>",
                      with_commas(kMostBoards), with_commas(kMostCells), order_.size());
  }
  const auto [entry, is_new] =
      part_of_shape_.try_emplace({board.rows(), board.cols()}, parts_.size());
  if (is_new) parts_.emplace_back(board.shape(), std::vector<Cell>());
  std::vector<Cell>& cells = parts_[entry->second].second;
  order_.push_back(
      {entry->second, static_cast<std::uint32_t>(cells.size() / board.cells().size())});
  cells.insert(cells.end(), board.cells().begin(), board.cells().end());
  checksum_ =
      XXH3_64bits_withSeed(board.cells().data(), board.cells().size(), checksum_ + board.cols());
}

Space BoardList::to_space() && {
  Space::Contents contents{.order = std::move(order_)};
  contents.scope.selection = kept_;
  if (contents.order.size() != kept_.limit) contents.scope.selection.limit.reset();
  contents.scope.input = fmt::format("{:016x}", checksum_);
  for (auto& [shape, cells] : parts_) {
    contents.add(listed(shape, std::make_shared<std::vector<Cell>>(std::move(cells))));
    contents.parts.back().turns = turns();
  }
  return Space(std::move(contents));
}

}  // namespace firenet
