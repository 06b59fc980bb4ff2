#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/masks.hpp"

namespace firenet {

// Ranks in a space.
struct Range {
  std::uint64_t begin;
  std::uint64_t end;

  std::uint64_t size() const { return end - begin; }
};

// The bulk calls of a solver, fastest first: consecutive layouts, any layouts, small boards as
// masks, and any boards.
enum class Form { run, layouts, masks, boards };

// The fastest form for boards that are no run.
inline Form form_for(Shape shape, bool has_holes) {
  if (shape.cells() > kMaxMaskCells) return Form::boards;
  return has_holes || shape.cells() > kMaxLayoutCells ? Form::masks : Form::layouts;
}

// Boards of one shape, as a solver takes them in one call. Filling it again reuses its memory.
struct Batch {
  Shape shape{1, 1};
  Form form = Form::boards;
  Range run = {0, 0};                     // The indices of a run.
  std::vector<std::uint64_t> walls = {};  // Of masks, or of layouts, whose masks are their indices.
  std::vector<std::uint64_t> holes = {};  // Of masks.
  std::vector<Board> boards = {};

  bool has_layouts() const { return form == Form::run || form == Form::layouts; }
  std::size_t size() const {
    if (form == Form::boards) return boards.size();
    return form == Form::run ? run.size() : walls.size() / mask_words(shape);
  }
  // Unless it is a run.
  void resize(std::size_t count) {
    if (form == Form::boards) return boards.resize(count, Board(Shape(1, 1)));
    walls.resize(count * mask_words(shape));
    if (form == Form::masks) holes.resize(walls.size());
  }

  // Of a run or of layouts. Of masks of one word, it is the walls alone.
  std::uint64_t index(std::size_t i) const { return form == Form::run ? run.begin + i : walls[i]; }
  Cell cell(std::size_t i, int number) const {
    if (form == Form::boards) return boards[i].cells()[number];
    if (has_layouts()) return static_cast<Cell>(index(i) >> number & 1);
    const std::size_t at = i * mask_words(shape) + number / 64;
    return static_cast<Cell>((walls[at] >> (number % 64) & 1) | (holes[at] >> (number % 64) & 1)
                                                                    << 1);
  }
  // Board i, which is put together in `spare` unless the batch has boards.
  const Board& board(std::size_t i, Board& spare) const {
    if (form == Form::boards) return boards[i];
    const std::array<std::uint64_t, 2> layout = {has_layouts() ? index(i) : 0, 0};
    const std::size_t at = i * mask_words(shape);
    has_layouts() ? unpack(shape, layout.data(), &layout[1], spare)
                  : unpack(shape, &walls[at], &holes[at], spare);
    return spare;
  }
  Board board(std::size_t i) const {
    Board spare(Shape(1, 1));
    return board(i, spare);
  }

  // Replaces board i, unless the batch is a run.
  void set(std::size_t i, std::span<const Cell> cells) {
    if (form == Form::boards) return boards[i].assign(shape, cells);
    pack(cells, Cell::wall, &walls[i * mask_words(shape)]);
    if (form == Form::masks) pack(cells, Cell::hole, &holes[i * mask_words(shape)]);
  }
  // The same from a mask of walls, for a board without holes.
  void set_walls(std::size_t i, const std::uint64_t* mask) {
    const std::size_t words = mask_words(shape);
    std::copy_n(mask, words, &walls[i * words]);
    if (form == Form::masks) std::fill_n(&holes[i * words], words, 0);
  }

  // Keeps the boards i for which keeps(i) is true. It may look at board i, and at no other.
  template <class Keeps>
  void keep_if(Keeps keeps) {
    if (form == Form::run) walls.resize(run.size());
    std::size_t kept = 0;
    for (std::size_t i = 0, end = size(); i < end; ++i) {
      if (keeps(i)) move(i, kept++);
    }
    if (form == Form::run) form = Form::layouts;
    resize(kept);
  }

 private:
  void move(std::size_t from, std::size_t to) {
    if (form == Form::boards) return std::swap(boards[to], boards[from]);
    if (has_layouts()) return void(walls[to] = index(from));
    for (std::size_t word = 0, words = mask_words(shape); word < words; ++word) {
      walls[to * words + word] = walls[from * words + word];
      holes[to * words + word] = holes[from * words + word];
    }
  }
};

// A batch of one board.
inline Batch batch_of(const Board& board) { return {.shape = board.shape(), .boards = {board}}; }

// Drops from a batch the boards that a filter does not keep. Many threads call it at once.
using Sieve = std::function<void(Batch&)>;

// Boards have an int for each answer, and the other forms a byte.
inline void solve_batch(const Solver& solver, const Batch& batch, std::span<std::uint8_t> answers) {
  if (batch.form == Form::run)
    return solver.solve_run(Layout(batch.shape, batch.run.begin), answers);
  if (batch.form == Form::layouts) return solver.solve_each(batch.shape, batch.walls, answers);
  solver.solve_masks(batch.shape, batch.walls, batch.holes, answers);
}

inline void solve_batch(const Solver& solver, const Batch& batch, std::span<int> answers) {
  solver.solve_boards(batch.boards, answers);
}

}  // namespace firenet
