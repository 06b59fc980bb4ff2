#include <fmt/format.h>

#include "base/text/json.hpp"
#include "base/text/numbers.hpp"
#include "boards/formats/draw.hpp"
#include "commands/prove/prove.hpp"

namespace firenet {

std::string to_text(const Mismatch& difference) {
  return fmt::format(
      "A shortest board on which the automaton differs from the profile recurrence:\n\n{}\n",
      draw_mismatch(difference));
}

std::string to_text(const Proof& proof) {
  if (!proof.ok())
    return to_text(*proof.difference) +
           fmt::format("FAILED: width {} is not proved.\n", proof.width);
  return fmt::format(
      "Compared the gains of {} from all {} between rows.\n"
      "OK: the automaton and the profile recurrence agree on every {} of width {}, of any "
      "height.\n",
      counted(proof.steps, "step"), counted(proof.states, "state"),
      proof.with_holes ? "board with holes" : "layout", proof.width);
}

std::string to_json(const Proof& proof) {
  Json json = {{"version", kJsonVersion},
               {"ok", proof.ok()},
               {"width", proof.width},
               {"states", proof.states},
               {"steps", proof.steps}};
  if (proof.with_holes) json["with_holes"] = true;
  if (const auto& found = proof.difference) {
    json["counterexample"] = {
        {"board", rows_of(found->board)}, {"expected", found->expected}, {"actual", found->actual}};
  }
  return to_text(json);
}

}  // namespace firenet
