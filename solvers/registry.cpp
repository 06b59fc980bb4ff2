#include <algorithm>
#include <cmath>
#include <string>

#include <fmt/format.h>

#include <firenet/error.hpp>
#include <firenet/registry.hpp>

#include "core/cost.hpp"

namespace firenet {

// Defined in core/builtin.hpp, and instantiated by each solver's own file.
template <class Algorithm>
const Solver* builtin();

struct Builtin {
  const Solver* (*instance)();
  bool exact;
  int sweep_cells;
  double (*nanoseconds)(const Workload& work);  // Roughly, for a random board.
  bool builds_tables = false;                   // For boards in bulk. Only many repay that.
};

// A solver listed here is swept, tested and benchmarked.
constexpr Builtin kBuiltins[] = {
    {builtin<class Naive>, true, 16,
     [](const Workload& work) { return 40 * std::exp2(work.cells() / 3); }},
    {builtin<class ProfileDp>, true, 64,
     [](const Workload& work) {
       const int cols = work.shape.cols();
       if (work.is_run())
         return 0.1 + (cols <= 8 ? 0 : 4 * std::exp2(work.shape.rows() - cols / 2.0));
       return work.cells() * (10 + std::exp2(work.shape.narrow_side()) / 16);
     },
     true},
    {builtin<class Matching>, true, 25,
     [](const Workload& work) {
       if (work.are_small())
         return work.cells() * (work.cells() <= 64 ? 0.4 : work.shape.cols() <= 16 ? 0.7 : 2);
       return work.cells() * (suits_lines(work.shape) ? 2 : 22 + std::sqrt(work.cells()) / 8);
     }},
    {builtin<class Automaton>, true, 64,
     [](const Workload& work) {
       if (work.is_run()) return 0.02;
       const int width = work.shape.narrow_side();
       if (work.are_layouts()) return work.cells() * (width <= 6 ? 0.2 : 0.6);
       if (!work.are_small() || width > 6) return work.cells() * 5;
       return work.cells() * (width <= 5 && work.cells() <= 64 ? 0.5 : 2.5);
     },
     true},
    {builtin<class Bitsliced>, true, 64,
     [](const Workload& work) {
       return work.is_run() && !work.has_holes ? 2 : 0.45 * work.cells();
     }},
    {builtin<class PushRelabel>, true, 20,
     [](const Workload& work) { return 400 + 10 * work.cells(); }},
    {builtin<class RunningSum>, false, 0, nullptr},
    {builtin<class Greedy>, false, 0, nullptr},
};

double rough_nanoseconds(const Solver& solver, const Workload& work) {
  return std::ranges::find(kBuiltins, &solver, [](auto& one) { return one.instance(); })
      ->nanoseconds(work);
}

template <class Answer>
void answer_batch(const Batch& batch, std::span<Answer> answers, std::uint64_t boards_in_all) {
  const Workload& work = batch.workload();
  if (work.are_small() ? batch.size() == 1 : !suits_lines(work.shape, batch.size())) {
    Board spare(Shape(1, 1));
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const Board& board = batch.board(i, spare);
      answers[i] = static_cast<Answer>(default_solver(board).solve(board));
    }
    return;
  }
  const auto nanoseconds = [&](const Builtin& line) {
    const bool takes =
        line.instance()->supports(work.shape) && (!line.builds_tables || boards_in_all >= 100'000);
    return line.exact && takes ? line.nanoseconds(work) : HUGE_VAL;
  };
  batch.solve(*std::ranges::min(kBuiltins, {}, nanoseconds).instance(), answers);
}
template void answer_batch(const Batch&, std::span<std::uint8_t>, std::uint64_t);
template void answer_batch(const Batch&, std::span<int>, std::uint64_t);

std::span<const RegistryEntry> registry() {
  static const std::vector<RegistryEntry> entries = [] {
    std::vector<RegistryEntry> list;
    for (const Builtin& line : kBuiltins) {
      list.push_back({line.instance(), line.exact, line.sweep_cells});
    }
    return list;
  }();
  return entries;
}

const Solver& find_solver(std::string_view name) {
  std::string names;
  for (const RegistryEntry& entry : registry()) {
    if (entry.solver->name() == name) return *entry.solver;
    names += (names.empty() ? "" : ", ") + entry.solver->name();
  }
  throw InputError(fmt::format("there is no solver '{}'; choose from {}", name, names));
}

const Solver& default_solver(const Board& board) {
  const Shape shape = board.shape();
  // The automaton's time grows with the cells alone, and that of a search with the long side too.
  const bool is_thin = shape.long_side() <= 8
                           ? shape.cells() < 16
                           : shape.narrow_side() <= (shape.long_side() > 16 ? 6 : 5);
  if ((is_thin || !suits_one_board(shape)) && shape.cells() <= 320 &&
      builtin<Automaton>()->supports(shape))
    return *builtin<Automaton>();
  return suits_one_board(shape) ? *builtin<Matching>() : *builtin<PushRelabel>();
}

}  // namespace firenet
