#include "commands/sweep/findings.hpp"

#include <algorithm>

#include "base/system/message.hpp"
#include "core/order.hpp"

namespace firenet {
namespace {

constexpr std::size_t kCounterexamples = 3;

}  // namespace

bool ShapeResult::ok() const {
  return std::ranges::all_of(solvers, [](const auto& solver) { return solver.mismatches == 0; });
}

ShapeResult empty_result(Shape shape, const std::vector<ChosenSolver>& solvers) {
  if (solvers.size() < 2) throw InputError("a sweep needs at least two solvers to compare");
  ShapeResult result{shape};
  for (const ChosenSolver& chosen : solvers) {
    const Solver* solver = chosen.solver;
    if (std::ranges::count(result.solvers, solver->name(), &SolverResult::name) != 0)
      throw input_error("the solver {} is named twice", solver->name());
    result.solvers.push_back({solver->name()});
  }
  return result;
}

bool is_among_smallest(const std::vector<Mismatch>& smallest, const Board& board) {
  return smallest.size() < kCounterexamples || is_smaller_board(board, smallest.back().board);
}

void keep_if_small(std::vector<Mismatch>& smallest, Mismatch candidate) {
  // A sample can draw a board twice.
  if (std::ranges::count(smallest, candidate.board, &Mismatch::board) != 0) return;
  const auto at =
      std::ranges::upper_bound(smallest, candidate.board, is_smaller_board, &Mismatch::board);
  smallest.insert(at, std::move(candidate));
  if (smallest.size() > kCounterexamples) smallest.pop_back();
}

std::vector<std::uint64_t> dense_answers(const ShapeResult& result) {
  std::vector<std::uint64_t> answers(result.answers.empty() ? 0
                                                            : result.answers.rbegin()->first + 1);
  for (const auto& [answer, boards] : result.answers) answers[answer] = boards;
  return answers;
}

void add_result(SolverResult& total, const SolverResult& part) {
  total.boards += part.boards;
  total.seconds += part.seconds;
  total.mismatches += part.mismatches;
  for (const auto& [name, function] : part.functions) {
    total.functions[name].boards += function.boards;
    total.functions[name].mismatches += function.mismatches;
  }
  if (part.counterexamples.empty()) return;
  if (total.counterexamples.empty() ||
      is_smaller_board(part.counterexamples[0].board, total.counterexamples[0].board)) {
    total.shrunk = part.shrunk;
  }
  for (const Mismatch& found : part.counterexamples) keep_if_small(total.counterexamples, found);
}

void add_result(ShapeResult& total, const ShapeResult& part) {
  total.boards += part.boards;
  for (const auto& [answer, boards] : part.answers) total.answers[answer] += boards;
  for (const SolverResult& solver : part.solvers) {
    const auto same = std::ranges::find(total.solvers, solver.name, &SolverResult::name);
    add_result(
        same != total.solvers.end() ? *same : total.solvers.emplace_back(SolverResult{solver.name}),
        solver);
  }
}

}  // namespace firenet
