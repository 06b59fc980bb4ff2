// Checks every vector kernel on every target of the processor. It needs no library but Highway, so
// scripts/test-arm can cross-compile it.
#include <cstdio>
#include <random>

#include <hwy/targets.h>

#include <firenet/certificate.hpp>
#include <firenet/registry.hpp>

#include "commands/sweep/histogram.hpp"
#include "core/batch.hpp"

namespace firenet {
namespace {

bool is_right_in_bulk(const Solver& solver, Shape shape, std::mt19937_64& random) {
  const Layout first(shape, random() << 16 & last_index(shape));
  std::vector<std::uint8_t> run(1 << 14);
  solver.solve_run(first, run);
  std::vector<std::uint64_t> indices(300);
  for (std::uint64_t& index : indices) index = random() & last_index(shape);
  std::vector<std::uint8_t> lone(indices.size());
  solver.solve_each(shape, indices, lone);
  std::vector<std::uint64_t> histogram;
  std::vector<std::uint8_t> other = run;
  other[random() % other.size()] ^= 1;
  if (count_if_equal(run, other, histogram) || !count_if_equal(run, run, histogram)) return false;

  const auto answer_of = [&](std::uint64_t index) {
    return certify(Board(Layout(shape, index))).answer();
  };
  bool is_right = true;
  for (std::size_t i = 0; i < lone.size(); ++i) {
    is_right &=
        lone[i] == answer_of(indices[i]) && run[i * 53] == answer_of(first.index() + i * 53);
  }
  for (const std::uint8_t answer : run) --histogram.at(answer);
  return is_right && histogram == std::vector<std::uint64_t>(histogram.size());
}

bool is_right_on_run_with_holes(const Solver& solver, Shape shape, std::mt19937_64& random) {
  Batch batch;
  const std::uint64_t block = kWithHoles.fillings(10);
  const std::uint64_t first = random() % kWithHoles.last_index(shape) / block * block;
  batch.reset({.shape = shape, .has_holes = true, .is_consecutive = true}, {first, first + block});
  std::vector<std::uint8_t> answers(batch.size());
  batch.solve(solver, answers);
  for (std::size_t i = 0; i < batch.size(); i += 97) {
    if (answers[i] != certify(batch.board(i)).answer()) return false;
  }
  return true;
}

// From nearly empty boards to nearly solid ones, with and without holes.
bool is_right_on_lone_boards(const Solver& solver, Shape shape, std::mt19937_64& random) {
  Batch batch;
  batch.reset({.shape = shape, .has_holes = true},
              {0, shape.cells() <= kMaxMaskCells ? 601U : 67U});
  std::vector<Cell> cells(shape.cells());
  for (std::size_t i = 0; i < batch.size(); ++i) {
    for (Cell& cell : cells)
      cell = random() % 100 < i * i % 89 ? Cell::wall
             : random() % 10 < i % 7     ? Cell::hole
                                         : Cell::open;
    batch.set(i, cells);
  }
  std::vector<int> answers(batch.size());
  batch.solve(solver, answers);
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const Board board = batch.board(i);
    if (answers[i] != certify(board).answer() || answers[i] != solver.solve(board)) return false;
  }
  if (!batch.workload().are_small()) return true;
  std::vector<int> of_boards(batch.size());
  solver.solve_boards(batch.boards(), of_boards);
  return of_boards == answers;
}

bool is_right(const Solver& solver) {
  std::mt19937_64 random(1);
  Board large(Shape(90, 200));
  for (int walls = 0; walls < 2000; ++walls) {
    large.set(static_cast<int>(random() % 90), static_cast<int>(random() % 200), Cell::wall);
  }
  bool is_right = !solver.supports(large) || solver.solve(large) == certify(large).answer();
  for (const Shape shape : {Shape(4, 4), Shape(6, 6), Shape(5, 7), Shape(4, 11)}) {
    is_right &= is_right_in_bulk(solver, shape, random);
  }
  const bool has_tables = solver.name() == "automaton" || solver.name() == "profile-dp";
  for (const Shape shape : {Shape(9, 2), Shape(7, 3), Shape(5, 4), Shape(5, 5), Shape(3, 11)}) {
    if (has_tables) is_right &= is_right_on_run_with_holes(solver, shape, random);
  }
  for (const Shape shape : {Shape(4, 5), Shape(8, 8), Shape(3, 21), Shape(9, 9), Shape(16, 16),
                            Shape(5, 51), Shape(85, 3), Shape(1, 256)}) {
    // The others have no kernel for masks, and profile-dp would take minutes.
    const bool has_kernel = solver.name() != "profile-dp" && solver.name() != "push-relabel";
    if (has_kernel && solver.supports(shape))
      is_right &= is_right_on_lone_boards(solver, shape, random);
  }
  for (const Shape shape : {Shape(17, 16), Shape(17, 17), Shape(32, 32), Shape(33, 33),
                            Shape(64, 64), Shape(8, 100), Shape(20, 70), Shape(30, 11),
                            Shape(61, 20), Shape(128, 32), Shape(40, 65), Shape(65, 70)}) {
    if (solver.supports(Shape(64, 64))) is_right &= is_right_on_lone_boards(solver, shape, random);
  }
  return is_right;
}

}  // namespace
}  // namespace firenet

int main() {
  int failures = 0;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const auto& [solver, exact, sweep_cells] : firenet::registry()) {
      if (!exact || solver->name() == "naive") continue;
      const bool is_right = firenet::is_right(*solver);
      std::printf("%s on %s: %s\n", solver->name().c_str(), hwy::TargetName(target),
                  is_right ? "right" : "WRONG");
      failures += is_right ? 0 : 1;
    }
  }
  return failures == 0 ? 0 : 1;
}
