// Adding up what sweeps of different boards found. The order of adding does not matter.
#pragma once

#include <firenet/sweep.hpp>

#include "engine/plugin/chosen_solver.hpp"

namespace firenet {

// A result of no boards. Throws InputError unless there are two solvers or more, with different
// names.
ShapeResult empty_result(Shape shape, const std::vector<ChosenSolver>& solvers);

// Whether keep_if_small() could keep this board.
bool is_among_smallest(const std::vector<Mismatch>& smallest, const Board& board);
// Adds the candidate to a sorted list if it is among the three smallest.
void keep_if_small(std::vector<Mismatch>& smallest, Mismatch candidate);

// answers[k] boards have the answer k, up to the largest.
std::vector<std::uint64_t> dense_answers(const ShapeResult& result);

void add_result(SolverResult& total, const SolverResult& part);
// Solvers are matched by name, and those that the total lacks join it.
void add_result(ShapeResult& total, const ShapeResult& part);

}  // namespace firenet
