#include "core/batch.hpp"

#include "core/cost.hpp"
#include "helpers.hpp"

namespace firenet {
namespace {

void expect_to_hold(const Batch& batch, const std::vector<Board>& boards) {
  ASSERT_EQ(batch.boards(), boards);
  std::vector<int> answers(boards.size());
  answer_batch(batch, std::span(answers));
  std::vector<std::int64_t> open(boards.size());
  batch.count(Cell::open, std::span(open));
  for (std::size_t i = 0; i < boards.size(); ++i) {
    SCOPED_TRACE(to_string(boards[i]));
    const std::span<const Cell> cells = boards[i].cells();
    EXPECT_EQ(answers[i], find_solver("push-relabel").solve(boards[i]));
    EXPECT_EQ(open[i], std::ranges::count(cells, Cell::open));
    EXPECT_EQ(batch.layout_index(i).has_value(), boards[i].layout().has_value());
    const std::size_t other = i / 2;
    EXPECT_EQ(
        batch.has_lower_index(i, other),
        std::lexicographical_compare(cells.rbegin(), cells.rend(), boards[other].cells().rbegin(),
                                     boards[other].cells().rend()));
    const int count = std::min(batch.shape().cols(), 64);
    const int first = static_cast<int>(i * 7 % (cells.size() - count + 1));
    const auto [walls, holes] = batch.bits(i, first, count);
    for (int k = 0; k < count; ++k)
      ASSERT_EQ(static_cast<Cell>((walls >> k & 1) + 2 * (holes >> k & 1)), cells[first + k]);
  }
}

}  // namespace

TEST(Batch, BehavesTheSameHoweverItStoresItsBoards) {
  Dice dice(3);
  Batch batch;
  for (const Workload& work : {Workload{{3, 5}, false, true},
                               {{3, 4}, true, true},
                               {{8, 8}},
                               {{4, 5}, true},
                               {{3, 64}, true},
                               {{16, 16}},
                               {{9, 30}, true}}) {
    batch.reset(work, {200, 800});
    std::vector<Board> boards;
    for (std::size_t i = 0; i < batch.size(); ++i) {
      boards.push_back(dice.board(work.shape, dice.between(0, 30), work.has_holes ? 5 : 0));
      const std::size_t base = work.has_holes ? 3 : 2;
      for (std::size_t cell = 0, rest = 200 + i; work.is_run() && cell < boards[i].cells().size();
           ++cell, rest /= base) {
        boards[i].set(static_cast<int>(cell) / work.shape.cols(),
                      static_cast<int>(cell) % work.shape.cols(), static_cast<Cell>(rest % base));
      }
      if (!work.is_run()) batch.set(i, boards[i].cells());
    }
    expect_to_hold(batch, boards);
    batch.keep_if([&](std::size_t i) { return batch.cell(i, 1) == Cell::open; });
    std::erase_if(boards, [](const Board& board) { return board.at(0, 1) != Cell::open; });
    expect_to_hold(batch, boards);
  }
}

}  // namespace firenet
