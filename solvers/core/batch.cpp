#include "core/batch.hpp"

#include <array>
#include <bit>
#include <utility>

#include "core/masks.hpp"

namespace firenet {
namespace {

// Stretches of 256 layouts of a run differ only in their lowest byte.
template <class Count, class OfWalls>
void count_in_run(std::uint64_t first, std::span<Count> counts, OfWalls of_walls) {
  static constexpr auto kWallsOfByte = [] {
    std::array<std::uint8_t, 256> walls{};
    for (unsigned byte = 0; byte < 256; ++byte)
      walls[byte] = static_cast<std::uint8_t>(std::popcount(byte));
    return walls;
  }();
  for (std::size_t size = 0; !counts.empty(); counts = counts.subspan(size), first += size) {
    size = std::min(256 - first % 256, counts.size());
    // Each wall more changes the count by the same step.
    const Count start = of_walls(std::popcount(first / 256));
    const auto step = static_cast<Count>(of_walls(1) - of_walls(0));
    std::ranges::transform(
        std::span(kWallsOfByte).subspan(first % 256, size), counts.begin(),
        [=](std::uint8_t walls) { return static_cast<Count>(start + step * walls); });
  }
}

}  // namespace

Batch::Batch(const Board& board) {
  reset({board.shape(), board.has_holes()}, {0, 1});
  set(0, board.cells());
}

Batch::Bits Batch::bits_of_board(std::size_t i, int first, int count) const {
  Bits found{};
  pack(boards_[i].cells().subspan(first, count), Cell::wall, &found.walls);
  pack(boards_[i].cells().subspan(first, count), Cell::hole, &found.holes);
  return found;
}

// The highest cell that differs decides.
bool Batch::has_lower_index(std::size_t i, std::size_t other) const {
  if (work_.are_layouts()) return index(i) < index(other);
  for (int end = shape().cells(), first = 0; end > 0; end = first) {
    first = (end - 1) / 64 * 64;
    const Bits own = bits(i, first, end - first);
    const Bits others = bits(other, first, end - first);
    const std::uint64_t top =
        std::bit_floor((own.walls ^ others.walls) | (own.holes ^ others.holes));
    if (top != 0)
      return std::pair(own.holes & top, own.walls & top) <
             std::pair(others.holes & top, others.walls & top);
  }
  return false;
}

const Board& Batch::board(std::size_t i, Board& spare) const {
  if (form_ == Form::boards) return boards_[i];
  if (form_ == Form::masks) {
    unpack(shape(), &walls_[i * words_], &holes_[i * words_], spare);
  } else {
    const Bits layout = {index(i), 0};
    unpack(shape(), &layout.walls, &layout.holes, spare);
  }
  return spare;
}

Board Batch::board(std::size_t i) const {
  Board spare(Shape(1, 1));
  return board(i, spare);
}

std::vector<Board> Batch::boards() const {
  std::vector<Board> all;
  for (std::size_t i = 0; i < size_; ++i) all.push_back(board(i));
  return all;
}

template <class Count>
void Batch::count(Cell kind, std::span<Count> counts) const {
  const auto of_kind = [kind, cells = shape().cells()](int walls, int holes = 0) {
    return static_cast<Count>(kind == Cell::wall   ? walls
                              : kind == Cell::hole ? holes
                                                   : cells - walls - holes);
  };
  const auto in_mask = [&](const std::vector<std::uint64_t>& masks, std::size_t i) {
    int sum = 0;
    for (int word = 0; word < words_; ++word) sum += std::popcount(masks[i * words_ + word]);
    return sum;
  };
  if (form_ == Form::run) return count_in_run(first_, counts, of_kind);
  for (std::size_t i = 0; i < size_; ++i) {
    counts[i] = form_ == Form::boards
                    ? static_cast<Count>(std::ranges::count(boards_[i].cells(), kind))
                    : of_kind(in_mask(walls_, i), form_ == Form::masks ? in_mask(holes_, i) : 0);
  }
}
template void Batch::count(Cell, std::span<std::uint8_t>) const;
template void Batch::count(Cell, std::span<std::int64_t>) const;

void Batch::solve(const Solver& solver, std::span<std::uint8_t> answers) const {
  if (form_ == Form::run) return solver.solve_run(Layout(shape(), first_), answers);
  if (form_ == Form::layouts) return solver.solve_each(shape(), walls_, answers);
  solver.solve_masks(shape(), walls_, holes_, answers);
}

void Batch::solve(const Solver& solver, std::span<int> answers) const {
  if (form_ == Form::boards) return solver.solve_boards(boards_, answers);
  std::vector<std::uint8_t> bytes(size_);
  solve(solver, bytes);
  for (std::size_t i = 0; i < size_; ++i)
    answers[i] = bytes[i] < UINT8_MAX ? bytes[i] : full_answer(bytes[i], solver, board(i));
}

void Batch::reset(const Workload& work, Range indices) {
  work_ = work;
  form_ = work.is_run()        ? Form::run
          : work.are_layouts() ? Form::layouts
          : work.are_small()   ? Form::masks
                               : Form::boards;
  words_ = static_cast<int>(mask_words(work.shape));
  size_ = indices.size();
  first_ = indices.begin;
  if (form_ == Form::boards) boards_.resize(size_, Board(Shape(1, 1)));
  if (form_ == Form::layouts || form_ == Form::masks) walls_.resize(size_ * words_);
  if (form_ == Form::masks) holes_.resize(size_ * words_);
}

void Batch::set(std::size_t i, std::span<const Cell> cells) {
  if (form_ == Form::boards) return boards_[i].assign(shape(), cells);
  pack(cells, Cell::wall, &walls_[i * words_]);
  if (form_ == Form::masks) pack(cells, Cell::hole, &holes_[i * words_]);
}

void Batch::push_back(const Board& board) {
  reset(work_, {0, size_ + 1});
  set(size_ - 1, board.cells());
}

void Batch::append(const Batch& more) {
  walls_.insert(walls_.end(), more.walls_.begin(), more.walls_.end());
  holes_.insert(holes_.end(), more.holes_.begin(), more.holes_.end());
  boards_.insert(boards_.end(), more.boards_.begin(), more.boards_.end());
  size_ += more.size_;
}

int full_answer(std::uint8_t given, const Solver& solver, const Board& board) {
  if (given < UINT8_MAX) return given;
  const int whole = solver.solve(board);
  return std::in_range<std::uint8_t>(whole) ? given : whole;
}

}  // namespace firenet
