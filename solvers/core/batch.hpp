// Boards in bulk. Only this class knows how they are stored, and which call of a solver takes them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/index.hpp"

namespace firenet {

// Ranks in a space.
struct Range {
  std::uint64_t begin;
  std::uint64_t end;

  std::uint64_t size() const { return end - begin; }
};

// The sort of boards that a solver is given in one call.
struct Workload {
  Shape shape;
  bool has_holes = false;       // Some may have.
  bool is_consecutive = false;  // Their indices follow each other.

  Radix radix() const { return Radix(has_holes); }
  bool are_layouts() const { return !has_holes && shape.cells() <= kMaxLayoutCells; }
  // A run is known by its first index and its length, and solvers share work within it.
  bool is_run() const { return is_consecutive && shape.cells() <= radix().most_cells(); }
  // A small board fits a mask, and its answer a byte.
  bool are_small() const { return shape.cells() <= kMaxMaskCells; }
  double cells() const { return shape.cells(); }
};

// Boards of one shape. Filling it again reuses its memory.
class Batch {
 public:
  Batch() = default;
  explicit Batch(const Board& board);

  const Workload& workload() const { return work_; }
  Shape shape() const { return work_.shape; }
  std::size_t size() const { return size_; }

  // Reading board i.

  Cell cell(std::size_t i, int number) const {
    const auto [wall, hole] = bits(i, number, 1);
    return static_cast<Cell>(wall | hole << 1);
  }
  // From 1 to 64 cells, in reading order.
  CellBits bits(std::size_t i, int first, int count) const {
    if (form_ == Form::boards) return bits_of_board(i, first, count);
    const std::uint64_t all = ~std::uint64_t{0} >> (64 - count);
    if (form_ != Form::masks) {
      const auto [walls, holes] = word(i);
      return {walls >> first & all, holes >> first & all};
    }
    const auto read = [&](const std::uint64_t* mask) {
      const int shift = first % 64;
      return (mask[0] >> shift | (shift + count > 64 ? mask[1] << (64 - shift) : 0)) & all;
    };
    return {read(&walls_[i * words_ + first / 64]), read(&holes_[i * words_ + first / 64])};
  }
  // Nothing unless it is a layout.
  std::optional<std::uint64_t> layout_index(std::size_t i) const {
    if (words_ > 1) return std::nullopt;
    const auto [walls, holes] = word(i);
    return holes == 0 ? std::optional(walls) : std::nullopt;
  }
  bool has_lower_index(std::size_t i, std::size_t other) const;
  // It may be put together in `spare`.
  const Board& board(std::size_t i, Board& spare) const;
  Board board(std::size_t i) const;

  // Reading all of them. Each span has a place for every board.

  std::vector<Board> boards() const;
  // The cells of a kind, as std::int64_t or, if the shape has fewer than 256, as bytes.
  template <class Count>
  void count(Cell kind, std::span<Count> counts) const;
  // By the solver's fastest call. Bytes take only small boards, and 255 stands for what does not
  // fit.
  void solve(const Solver& solver, std::span<std::uint8_t> answers) const;
  void solve(const Solver& solver, std::span<int> answers) const;

  // Writing.

  // A run then holds these indices. Any other batch gets that many boards, to be filled by set().
  void reset(const Workload& work, Range indices);
  void set(std::size_t i, std::span<const Cell> cells);
  // For up to 64 cells.
  void set(std::size_t i, CellBits cells) {
    walls_[i] = cells.walls;
    if (form_ == Form::masks) holes_[i] = cells.holes;
  }
  // For a small board without holes.
  void set_walls(std::size_t i, const std::uint64_t* mask) {
    std::copy_n(mask, words_, &walls_[i * words_]);
    if (form_ == Form::masks) std::fill_n(&holes_[i * words_], words_, 0);
  }
  void push_back(const Board& board);
  // Neither is a run, and both have the same workload.
  void append(const Batch& more);

  void keep_first(std::size_t count) { reset(work_, {first_, first_ + std::min(count, size_)}); }
  // Keeps the boards i for which keeps(i) is true. It may look at board i, and at no other.
  template <class Keeps>
  void keep_if(Keeps keeps) {
    if (form_ == Form::run) list_run();
    std::size_t kept = 0;
    for (std::size_t i = 0, end = size_; i < end; ++i) {
      if (keeps(i)) move(i, kept++);
    }
    reset({work_.shape, work_.has_holes}, {0, kept});
  }

 private:
  // One for each bulk call of a solver, fastest first.
  enum class Form { run, layouts, masks, boards };

  // All of a board of up to 64 cells.
  CellBits word(std::size_t i) const {
    if (form_ == Form::run) return work_.radix().cells_of(first_ + i);
    return {walls_[i], form_ == Form::masks ? holes_[i] : 0};
  }
  // Makes the boards of a run lone ones.
  void list_run();
  CellBits bits_of_board(std::size_t i, int first, int count) const;

  void move(std::size_t from, std::size_t to) {
    if (form_ == Form::boards) {
      std::swap(boards_[to], boards_[from]);
    } else if (form_ == Form::masks) {
      for (int k = 0; k < words_; ++k) {
        walls_[to * words_ + k] = walls_[from * words_ + k];
        holes_[to * words_ + k] = holes_[from * words_ + k];
      }
    } else {
      walls_[to] = walls_[from];
    }
  }

  Workload work_{Shape(1, 1)};
  Form form_ = Form::layouts;
  int words_ = 1;  // Of a mask.
  std::size_t size_ = 0;
  std::uint64_t first_ = 0;           // Of a run.
  std::vector<std::uint64_t> walls_;  // Of masks, or of layouts, whose masks are their indices.
  std::vector<std::uint64_t> holes_;  // Of masks.
  std::vector<Board> boards_;
};

// Fewer boards would not repay a solver for building its tables.
inline constexpr std::size_t kBoardsWorthATable = 256;

// For a solver's answer_boards(). It packs neighbouring boards of one shape, and gives them to the
// solver's call for indices or masks, if is_faster(their workload, their number).
void answer_packed(const Solver& solver, std::span<const Board> boards, std::span<int> answers,
                   bool (*is_faster)(const Workload& work, std::size_t count));

// What a solver meant by the byte that it gave for a board. For 255 it is asked again.
int full_answer(std::uint8_t given, const Solver& solver, const Board& board);

// Drops from a batch the boards that a filter does not keep. Many threads call it at once.
using Sieve = std::function<void(Batch&)>;

}  // namespace firenet
