#include "core/batch.hpp"

#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include "core/masks.hpp"

namespace firenet {
namespace {

// The boards of a stretch of a run differ only in their first cells, whose counts are tabulated.
template <class Count>
void count_in_run(const RunStart& run, Cell kind, std::span<Count> counts) {
  const auto count_in = [&](std::uint64_t index, int cells) {
    const auto [walls, holes] = run.radix.cells_of(index);
    return static_cast<Count>(kind == Cell::open
                                  ? cells - std::popcount(walls | holes)
                                  : std::popcount(kind == Cell::wall ? walls : holes));
  };
  std::array<Count, 256> lows;
  const int low_cells = std::min(run.radix.cells_within(lows.size()), run.shape.cells());
  const std::size_t stretch = run.radix.fillings(low_cells);
  for (std::size_t low = 0; low < stretch; ++low) lows[low] = count_in(low, low_cells);
  for (std::size_t done = 0, size = 0; done < counts.size(); done += size) {
    const std::size_t low = run.radix.below(run.first + done, low_cells);
    const Count high =
        count_in(run.radix.above(run.first + done, low_cells), run.shape.cells() - low_cells);
    size = std::min(stretch - low, counts.size() - done);
    std::ranges::transform(std::span(lows).subspan(low, size), &counts[done],
                           [=](Count more) { return static_cast<Count>(high + more); });
  }
}

}  // namespace

Batch::Batch(const Board& board) {
  reset({board.shape(), board.has_holes()}, {0, 1});
  set(0, board.cells());
}

CellBits Batch::bits_of_board(std::size_t i, int first, int count) const {
  CellBits found{};
  pack(boards_[i].cells().subspan(first, count), Cell::wall, &found.walls);
  pack(boards_[i].cells().subspan(first, count), Cell::hole, &found.holes);
  return found;
}

// The highest cell that differs decides.
bool Batch::has_lower_index(std::size_t i, std::size_t other) const {
  if (work_.are_layouts()) return word(i).walls < word(other).walls;
  for (int end = shape().cells(), first = 0; end > 0; end = first) {
    first = (end - 1) / 64 * 64;
    const CellBits own = bits(i, first, end - first);
    const CellBits others = bits(other, first, end - first);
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
    const CellBits cells = word(i);
    unpack(shape(), &cells.walls, &cells.holes, spare);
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
  if (form_ == Form::run) return count_in_run({shape(), work_.radix(), first_}, kind, counts);
  const auto of_kind = [kind, cells = shape().cells()](int walls, int holes) {
    return static_cast<Count>(kind == Cell::wall   ? walls
                              : kind == Cell::hole ? holes
                                                   : cells - walls - holes);
  };
  const auto in_mask = [&](const std::vector<std::uint64_t>& masks, std::size_t i) {
    int sum = 0;
    for (int k = 0; k < words_; ++k) sum += std::popcount(masks[i * words_ + k]);
    return sum;
  };
  for (std::size_t i = 0; i < size_; ++i) {
    counts[i] = form_ == Form::boards
                    ? static_cast<Count>(std::ranges::count(boards_[i].cells(), kind))
                    : of_kind(in_mask(walls_, i), form_ == Form::masks ? in_mask(holes_, i) : 0);
  }
}
template void Batch::count(Cell, std::span<std::uint8_t>) const;
template void Batch::count(Cell, std::span<std::int64_t>) const;

void Batch::solve(const Solver& solver, std::span<std::uint8_t> answers) const {
  if (form_ == Form::run) return solve_run(solver, {shape(), work_.radix(), first_}, answers);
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

void Batch::list_run() {
  const std::uint64_t first = first_;
  const Radix radix = work_.radix();
  reset({work_.shape, work_.has_holes}, {0, size_});
  if (!radix.with_holes()) return std::iota(walls_.begin(), walls_.end(), first);
  for (std::size_t i = 0; i < size_; ++i) set(i, radix.cells_of(first + i));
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

void answer_packed(const Solver& solver, std::span<const Board> boards, std::span<int> answers,
                   bool (*is_faster)(const Workload& work, std::size_t count)) {
  constexpr std::size_t kAtOnce = 2048;
  Batch batch;
  for (std::size_t done = 0, count = 0; done < boards.size(); done += count) {
    const std::span<const Board> next =
        boards.subspan(done, std::min(boards.size() - done, kAtOnce));
    const Shape shape = next[0].shape();
    count = std::ranges::find_if(next, [&](const Board& one) { return one.shape() != shape; }) -
            next.begin();
    const Workload work{shape, std::ranges::any_of(next.first(count), &Board::has_holes)};
    if (work.are_small() && is_faster(work, count)) {
      batch.reset(work, {0, count});
      for (std::size_t i = 0; i < count; ++i) batch.set(i, next[i].cells());
      batch.solve(solver, answers.subspan(done, count));
    } else {
      for (std::size_t i = 0; i < count; ++i) answers[done + i] = solver.solve(next[i]);
    }
  }
}

int full_answer(std::uint8_t given, const Solver& solver, const Board& board) {
  if (given < UINT8_MAX) return given;
  const int whole = solver.solve(board);
  return std::in_range<std::uint8_t>(whole) ? given : whole;
}

}  // namespace firenet
