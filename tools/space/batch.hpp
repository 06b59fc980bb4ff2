#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <firenet/solver.hpp>

namespace firenet {

// Ranks in a space.
struct Range {
  std::uint64_t begin;
  std::uint64_t end;

  std::uint64_t size() const { return end - begin; }
};

// The three calls of a solver, fastest first: consecutive layouts, any layouts, any boards.
enum class Form { run, layouts, boards };

// Boards of one shape, as a solver takes them in one call. Filling it again reuses its memory.
struct Batch {
  Shape shape{1, 1};
  Form form = Form::boards;
  Range run = {0, 0};                       // The indices of a run,
  std::vector<std::uint64_t> indices = {};  // or those of other layouts,
  std::vector<Board> boards = {};           // or the boards.

  std::size_t size() const {
    return form == Form::run ? run.size() : form == Form::layouts ? indices.size() : boards.size();
  }
  // Of a run or of layouts.
  std::uint64_t index(std::size_t i) const {
    return form == Form::run ? run.begin + i : indices[i];
  }
  Board board(std::size_t i) const {
    return form == Form::boards ? boards[i] : Board(Layout(shape, index(i)));
  }

  // Replaces board i, unless the batch is a run.
  void set(std::size_t i, std::span<const Cell> cells) {
    if (form == Form::boards) return boards[i].assign(shape, cells);
    indices[i] = 0;
    for (std::size_t cell = 0; cell < cells.size(); ++cell)
      indices[i] |= std::uint64_t{cells[cell] == Cell::wall} << cell;
  }

  // Keeps the boards i for which keeps(i) is true. It may look at board i, and at no other.
  template <class Keeps>
  void keep_if(Keeps keeps) {
    if (form == Form::run) indices.resize(run.size());
    std::size_t kept = 0;
    for (std::size_t i = 0, end = size(); i < end; ++i) {
      if (!keeps(i)) continue;
      form == Form::boards ? std::swap(boards[kept], boards[i]) : void(indices[kept] = index(i));
      ++kept;
    }
    if (form == Form::run) form = Form::layouts;
    form == Form::boards ? boards.resize(kept, Board(Shape(1, 1))) : indices.resize(kept);
  }
};

// Drops from a batch the boards that a filter does not keep. Many threads call it at once.
using Sieve = std::function<void(Batch&)>;

// Layouts have a byte for each answer, and boards an int.
inline void solve_batch(const Solver& solver, const Batch& batch, std::span<std::uint8_t> answers) {
  if (batch.form == Form::run) {
    solver.solve_run(Layout(batch.shape, batch.run.begin), answers);
  } else {
    solver.solve_each(batch.shape, batch.indices, answers);
  }
}

inline void solve_batch(const Solver& solver, const Batch& batch, std::span<int> answers) {
  solver.solve_boards(batch.boards, answers);
}

}  // namespace firenet
