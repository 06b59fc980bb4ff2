#include "commands/gen/gen.hpp"

#include <algorithm>

#include <firenet/registry.hpp>

#include "base/system/message.hpp"
#include "base/system/threads.hpp"
#include "base/text/numbers.hpp"
#include "boards/measure/guards.hpp"
#include "boards/space/condition.hpp"
#include "boards/space/operations.hpp"
#include "engine/job/engine.hpp"

namespace firenet {
namespace {

constexpr int kMostBoardBits = 40;
constexpr std::uint64_t kCellsInPiece = 1 << 18;

// The fewest bytes that the boards can take. A symmetry class has at most eight boards, and any
// other filter that skips ranks may keep none.
double least_bytes(const Space& space) {
  const Selection& kept = scope_of(space).selection;
  const bool are_classes =
      kept == Selection{.with_holes = kept.with_holes, .walls = kept.walls, .unique = true};
  double bytes = 0;
  for (const Part& part : parts_of(space)) {
    if (part.skips_ranks && !are_classes) continue;
    bytes += static_cast<double>(part.ranks) * (part.shape.cells() + part.shape.rows() + 2);
  }
  return are_classes ? bytes / 8 : bytes;
}

}  // namespace

std::uint64_t count_boards(const Space& space, const Context& context) {
  if (!skips_ranks(space)) return space.size();
  require_at_most(space, kMostBoardBits, "a count by visiting");
  Job job({"count", scope_of(space)});
  run_job(space, job, [](std::size_t) { return std::make_unique<Worker>(); }, {}, context);
  return job.boards();
}

mpz_class count_boards(const SpacePlan& plan, const Context& context) {
  if (plan.listed) return plan.listed->size();
  if (const auto count = count_by_formula(plan.sizes, plan.selection, context)) return *count;
  return count_boards(plan.space(context), context);
}

struct Generator::Piece {
  std::string boards;
  std::vector<int> answers;
  std::uint64_t count = 0;
  int longest_side = 0;
};

void Generator::add(const Board& board, Piece& piece) const {
  writer_.append(board, piece.boards);
  if (expected_ != nullptr) piece.answers.push_back(default_solver(board).solve(board));
  ++piece.count;
  piece.longest_side = std::max(piece.longest_side, board.shape().long_side());
}

void Generator::write(const Piece& piece) {
  if (piece.count == 0) return;
  if (boards_.is_direct()) context_.progress.hide();
  boards_.write(piece.boards);
  if (boards_.is_direct()) boards_.flush();  // The next board may take long to find.
  for (std::uint64_t number = written_; const int answer : piece.answers)
    expected_->write(writer_.problem().output(++number, answer));
  written_ += piece.count;
  longest_side_ = std::max(longest_side_, piece.longest_side);
}

void Generator::write(const Batch& batch) {
  assert(writer_.problem().framing != Framing::count_first);
  Piece piece;
  for (std::size_t i = 0; i < batch.size(); ++i) add(batch.board(i), piece);
  write(piece);
}

void Generator::write(const Space& space) {
  require_at_most(space, kMostBoardBits, "gen");
  if (const auto free = static_cast<double>(boards_.free_space()); !boards_.is_direct()) {
    if (const double bytes = least_bytes(space); bytes > free) {
      throw limit_error("these boards would take {}, and the disk has {} free", format_bytes(bytes),
                        format_bytes(free));
    }
  }
  std::uint64_t each = kCellsInPiece;
  for (const Part& part : parts_of(space))
    each = std::clamp<std::uint64_t>(kCellsInPiece / part.shape.cells(), 1, each);
  if (writer_.problem().framing == Framing::count_first)
    boards_.write(writer_.opening(count_boards(space, context_)));

  const auto make = [&](std::uint64_t i) {
    Piece piece;
    visit_boards(space, {i * each, std::min(space.size(), (i + 1) * each)},
                 [&](const Board& board, const Part&) { add(board, piece); });
    return piece;
  };
  context_.progress.start({"writing", "boards", space.size()});
  std::uint64_t ranks = 0;
  make_in_order((space.size() + each - 1) / each, context_.threads, make, [&](const Piece& piece) {
    write(piece);
    // Boards that stream by, perhaps through a pager, are progress enough.
    ranks += each;
    if (piece.count == 0 || !boards_.is_direct()) context_.progress.advance(ranks);
    return true;
  });
}

std::uint64_t Generator::finish() {
  boards_.write(writer_.closing());
  return written_;
}

void Sheet::add(const Board& board) {
  const bool are_guards = caption_.is_builtin("guards");
  const std::vector<Position> blockhouses =
      are_guards ? place_guards(board) : certify(board).blockhouses;
  const bool counts_them = are_guards || caption_.is_builtin("answer");
  picture_.add(board, blockhouses,
               to_string(counts_them ? Value(std::ssize(blockhouses)) : caption_.of_board(board)));
}

std::uint64_t Sheet::add(const Space& space, const Context& context) {
  require_meaningful(caption_, scope_of(space).selection);
  for (const Part& part : parts_of(space)) require_takes(caption_, part);
  require_at_most(space, 40, "a picture");
  context.progress.start({"drawing", "boards", space.size()});
  std::uint64_t boards = 0;
  visit_in_order(space, context, [&](const Batch& batch) {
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
