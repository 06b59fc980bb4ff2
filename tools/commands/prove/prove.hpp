// Shows by exhaustion that stored steps of the automaton give the answer of the profile recurrence
// on every board of a width, whatever its height. docs/proof.md says why this is a proof.
#pragma once

#include <optional>
#include <span>
#include <string>

#include <firenet/certificate.hpp>

#include "automaton/row_table.hpp"
#include "base/system/progress.hpp"
#include "boards/census/state_graph.hpp"

namespace firenet {

inline constexpr int kMaxProofWidth = 10;

struct Proof {
  int width;
  std::uint64_t states = 0;  // The pairs of a state and a profile that occur between rows.
  std::uint64_t steps = 0;
  // A board of the fewest rows on which the automaton is wrong, by the recurrence.
  std::optional<Mismatch> difference = std::nullopt;
  bool with_holes = false;

  bool ok() const { return !difference; }
};

// The steps of the solver and of compact tables. They read the last row first.
Proof prove_transitions(int width, Radix radix, std::span<const Transition> transitions,
                        int threads);
// The steps of the census. The graph has been explored until no new state appeared.
Proof prove_graph(const StateGraph& graph, const Context& context);
// Both, as far as they exist for the width and for holes. Throws LimitError if the memory is too
// small.
Proof prove(int width, const Context& context, bool with_holes = false);

// An entry of a compact table, unpacked.
struct Step {
  std::uint32_t next;
  std::uint32_t gain;
};

// The same for a compact table of guards, against the recurrence of that measure. Its steps read
// that many cells each, from the last to the first. Returns a board on which it is wrong, if there
// is one.
std::optional<Mismatch> prove_guards(Shape shape, Radix radix, int cells_in_step,
                                     std::span<const Step> steps, const Context& context);
// Whether that is quick enough. Both it and the automaton need narrow rows.
bool can_prove_guards(Shape shape, Radix radix);

// The board and both answers, in several lines.
std::string to_text(const Mismatch& difference);
std::string to_text(const Proof& proof);
std::string to_json(const Proof& proof);

}  // namespace firenet
