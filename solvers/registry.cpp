#include <firenet/registry.hpp>

#include <string>

#include <fmt/format.h>

#include <firenet/error.hpp>

namespace firenet {

// Defined in core/builtin.hpp, and instantiated by each solver's own file.
template <class Algorithm>
const Solver* builtin();

struct Builtin {
  const Solver* (*instance)();
  bool exact;
  int sweep_cells;
};

// A solver listed here is swept, tested and benchmarked.
constexpr Builtin kBuiltins[] = {
    {builtin<class Naive>, true, 16},      {builtin<class ProfileDp>, true, 25},
    {builtin<class Matching>, true, 25},   {builtin<class Automaton>, true, 64},
    {builtin<class Bitsliced>, true, 64},  {builtin<class PushRelabel>, true, 20},
    {builtin<class RunningSum>, false, 0}, {builtin<class Greedy>, false, 0},
};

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
  constexpr int kLargeBoard = 100;
  if (builtin<Automaton>()->supports(board)) return *builtin<Automaton>();
  return board.shape().cells() < kLargeBoard ? *builtin<Matching>() : *builtin<PushRelabel>();
}

}  // namespace firenet
