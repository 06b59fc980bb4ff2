#include "space/board_list.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <firenet/error.hpp>

#include "text/numbers.hpp"

namespace firenet {
namespace {

constexpr std::uint64_t kMostBoards = 1 << 23;
constexpr std::uint64_t kMostCells = 1 << 27;

class Listed final : public Source {
 public:
  Listed(Shape shape, std::vector<Cell> cells)
      : Source({.shape = shape,
                .ranks = cells.size() / shape.cells(),
                .has_holes = std::ranges::find(cells, Cell::hole) != cells.end()}),
        cells_(std::move(cells)) {}

 private:
  std::span<const Cell> cells_at(std::uint64_t rank) const {
    return std::span(cells_).subspan(rank * shape().cells(), shape().cells());
  }

  void list_layouts(Range ranks, std::vector<std::uint64_t>& indices) const override {
    Board board(shape());
    indices.clear();
    for (std::uint64_t rank = ranks.begin; rank < ranks.end; ++rank) {
      board.assign(shape(), cells_at(rank));
      indices.push_back(board.layout().value().index());
    }
  }

  void list_boards(Range ranks, std::vector<Board>& boards) const override {
    boards.resize(ranks.size(), Board(Shape(1, 1)));
    for (std::uint64_t rank = ranks.begin; Board & board : boards) {
      board.assign(shape(), cells_at(rank++));
    }
  }

  std::vector<Cell> cells_;
};

}  // namespace

void BoardList::add(const Board& board) {
  cells_ += board.cells().size();
  if (order_.size() == kMostBoards || cells_ > kMostCells) {
    throw LimitError(
        fmt::format("a list has at most {} boards and {} cells; take its start with --limit {}",
                    with_commas(kMostBoards), with_commas(kMostCells), order_.size()));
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
  if (contents.order.size() == limit_) contents.scope.selection.limit = limit_;
  contents.scope.input = fmt::format("{:016x}", checksum_);
  for (auto& [shape, cells] : parts_) {
    contents.add(std::make_shared<Listed>(shape, std::move(cells)), false);
  }
  return Space(std::move(contents));
}

Space without_skipped_ranks(const Space& space) {
  BoardList list;
  space.contents().visit({0, space.size()},
                         [&](const Board& board, const Part&) { list.add(board); });
  Space::Contents contents = std::move(list).to_space().contents();
  contents.scope = space.contents().scope;
  for (Part& part : contents.parts) part.is_exhaustive = true;
  return Space(std::move(contents));
}

}  // namespace firenet
