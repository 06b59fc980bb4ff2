#include "commands/gen/sheet.hpp"

#include "boards/measure/guards.hpp"
#include "boards/space/condition.hpp"
#include "boards/space/operations.hpp"

namespace firenet {

void Sheet::add(const Board& board) {
  const bool are_guards = caption_.is_builtin("guards");
  const std::vector<Position> blockhouses =
      are_guards ? place_guards(board) : certify(board).blockhouses;
  const bool counts_them = are_guards || caption_.is_builtin("answer");
  picture_.add(board, blockhouses,
               to_string(counts_them ? Value(std::ssize(blockhouses)) : caption_.of_board(board)));
}

std::uint64_t Sheet::add(const Space& space, int threads, Progress& progress) {
  require_meaningful(caption_, scope_of(space).selection);
  for (const Part& part : parts_of(space)) require_takes(caption_, part);
  require_at_most(space, 40, "a picture");
  progress.start({"drawing", "boards", space.size()});
  std::uint64_t boards = 0;
  visit_in_order(space, threads, progress, [&](const Batch& batch) {
    for (const Board& board : batch.boards()) add(board);
    boards += batch.size();
  });
  if (boards == 0) throw input_error("there is no board{} to draw", scope_of(space).qualifiers());
  return boards;
}

std::string Sheet::to_svg() const {
  if (caption_.is_builtin("answer")) return picture_.to_svg();
  return picture_.to_svg(caption_.is_builtin("guards")
                             ? "The fewest guards"
                             : "Best placements of blockhouses, with " + caption_.name);
}

}  // namespace firenet
