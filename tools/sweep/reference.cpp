#include "sweep/reference.hpp"

#include <algorithm>
#include <set>

#include <firenet/registry.hpp>
#include <firenet/table.hpp>

namespace firenet {
namespace {

// A compact table is the automaton, stored.
const Solver* method_of(const Solver* solver) {
  const auto* table = dynamic_cast<const Table*>(solver);
  return table != nullptr && table->is_compact() ? &find_solver("automaton") : solver;
}

}  // namespace

bool is_exact(const Solver& solver) {
  return std::ranges::any_of(registry(), [&](const RegistryEntry& entry) {
    return entry.solver == &solver && entry.exact;
  });
}

const Solver* missing_reference(const std::vector<const Solver*>& solvers) {
  std::set<const Solver*> methods;
  bool has_exact = false;
  for (const Solver* solver : solvers) {
    methods.insert(method_of(solver));
    has_exact = has_exact || is_exact(*solver);
  }
  if (methods.size() >= 2 && has_exact) return nullptr;
  const Solver* bitsliced = &find_solver("bitsliced");
  return methods.contains(bitsliced) ? &find_solver("automaton") : bitsliced;
}

}  // namespace firenet
