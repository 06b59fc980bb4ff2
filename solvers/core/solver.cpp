#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <firenet/error.hpp>
#include <firenet/solver.hpp>

#include "core/index.hpp"
#include "core/masks.hpp"

namespace firenet {
namespace {

[[noreturn]] void refuse(const Solver& solver, std::string_view what) {
  throw LimitError(fmt::format("{} cannot take {}: it takes {}; matching takes any board",
                               solver.name(), what, to_string(solver.limits())));
}

// No layout or mask has the answer 255, so a wild answer cannot wrap round to the right one.
std::uint8_t to_byte(int answer) {
  return static_cast<std::uint8_t>(std::min(static_cast<unsigned>(answer), 255U));
}

void require_inside(const RunStart& run, std::size_t size) {
  const std::uint64_t last = run.radix.last_index(run.shape);
  if (run.first <= last && size - 1 <= last - run.first) return;
  throw InputError(fmt::format("a run of {} {} from index {} leaves the {} space", size,
                               run.radix.with_holes() ? "boards" : "layouts", run.first,
                               to_string(run.shape)));
}

}  // namespace

std::string to_string(const Limits& limits) {
  const Limits any;
  std::vector<std::string> parts;
  if (limits.only_shape) parts.push_back("only " + to_string(*limits.only_shape));
  if (limits.narrow_side < any.narrow_side) {
    parts.push_back(fmt::format("a narrow side up to {}", limits.narrow_side));
  }
  if (limits.cells < any.cells) parts.push_back(fmt::format("up to {} cells", limits.cells));
  if (!limits.holes) parts.emplace_back("no holes");
  return parts.empty() ? "any board" : fmt::format("{}", fmt::join(parts, ", "));
}

Solver::Solver(std::string name, std::string description, Limits limits)
    : name_(std::move(name)), description_(std::move(description)), limits_(limits) {}

bool Solver::supports(Shape shape) const {
  return shape.narrow_side() <= limits_.narrow_side && shape.cells() <= limits_.cells &&
         shape == limits_.only_shape.value_or(shape);
}

bool Solver::supports(const Board& board) const {
  return supports(board.shape()) && (limits_.holes || !board.has_holes());
}

void Solver::require(Shape shape) const {
  if (!supports(shape)) refuse(*this, to_string(shape));
}

void Solver::require_supported(const Board& board) const {
  require(board.shape());
  if (!limits_.holes && board.has_holes()) refuse(*this, "a board with holes");
}

int Solver::solve(const Board& board) const {
  require_supported(board);
  return answer(board);
}

void Solver::solve_boards(std::span<const Board> boards, std::span<int> answers) const {
  if (boards.size() != answers.size()) {
    throw InputError(
        fmt::format("{} boards need as many answers, not {}", boards.size(), answers.size()));
  }
  for (const Board& board : boards) require_supported(board);
  answer_boards(boards, answers);
}

void Solver::solve_run(const Layout& first, std::span<std::uint8_t> answers) const {
  require(first.shape());
  if (answers.empty()) return;
  require_inside({first.shape(), kLayouts, first.index()}, answers.size());
  answer_run(first, answers);
}

void Solver::solve_run_with_holes(Shape shape, std::uint64_t first,
                                  std::span<std::uint8_t> answers) const {
  require(shape);
  if (!limits_.holes) refuse(*this, "a board with holes");
  if (answers.empty()) return;
  require_inside({shape, kWithHoles, first}, answers.size());
  answer_run_with_holes(shape, first, answers);
}

void Solver::solve_each(Shape shape, std::span<const std::uint64_t> indices,
                        std::span<std::uint8_t> answers) const {
  require(shape);
  if (indices.size() != answers.size()) {
    throw InputError(
        fmt::format("{} indices need as many answers, not {}", indices.size(), answers.size()));
  }
  std::uint64_t walls = 0;
  for (const std::uint64_t index : indices) walls |= index;
  if (walls > last_index(shape)) {
    throw InputError(fmt::format("index {} is outside the {} space, which ends at {}",
                                 std::ranges::max(indices), to_string(shape), last_index(shape)));
  }
  answer_each(shape, indices, answers);
}

void Solver::solve_masks(Shape shape, std::span<const std::uint64_t> walls,
                         std::span<const std::uint64_t> holes,
                         std::span<std::uint8_t> answers) const {
  require(shape);
  if (shape.cells() > kMaxMaskCells) {
    throw LimitError(fmt::format("{} has {} cells, and a mask has at most {}", to_string(shape),
                                 shape.cells(), kMaxMaskCells));
  }
  const std::size_t words = mask_words(shape);
  if (walls.size() != answers.size() * words || holes.size() != walls.size()) {
    throw InputError(fmt::format("{} boards of {} need {} words of walls, and as many of holes",
                                 answers.size(), to_string(shape), answers.size() * words));
  }
  std::uint64_t any_hole = 0;
  std::uint64_t stray = 0;
  for (std::size_t i = 0; i < walls.size(); ++i) {
    any_hole |= holes[i];
    stray |= walls[i] & holes[i];
  }
  std::uint64_t last_words = 0;
  for (std::size_t last = words - 1; last < walls.size(); last += words)
    last_words |= walls[last] | holes[last];
  stray |= last_words >> 1 >> ((shape.cells() - 1) % 64);
  if (stray != 0) throw InputError("a cell is both a wall and a hole, or lies outside its board");
  if (any_hole != 0 && !limits_.holes) refuse(*this, "a board with holes");
  answer_masks(shape, walls, holes, answers);
}

void Solver::answer_run(const Layout& first, std::span<std::uint8_t> answers) const {
  Board board(first);
  for (std::size_t i = 0; i < answers.size(); ++i) {
    board.assign(Layout(first.shape(), first.index() + i));
    answers[i] = to_byte(answer(board));
  }
}

void Solver::answer_run_with_holes(Shape shape, std::uint64_t first,
                                   std::span<std::uint8_t> answers) const {
  constexpr std::size_t kAtOnce = 2048;
  std::array<std::uint64_t, kAtOnce> walls;
  std::array<std::uint64_t, kAtOnce> holes;
  CellBits next = kWithHoles.cells_of(first);
  for (std::size_t done = 0; done < answers.size(); done += kAtOnce) {
    const std::size_t count = std::min(kAtOnce, answers.size() - done);
    for (std::size_t i = 0; i < count; ++i) {
      walls[i] = next.walls;
      holes[i] = next.holes;
      // The first cell that is no hole rises by one, and the holes before it open.
      const std::uint64_t rising = ~next.holes & (next.holes + 1);
      next = {next.walls ^ rising, (next.holes & (next.holes + 1)) | (next.walls & rising)};
    }
    answer_masks(shape, {walls.data(), count}, {holes.data(), count}, answers.subspan(done, count));
  }
}

void Solver::answer_each(Shape shape, std::span<const std::uint64_t> indices,
                         std::span<std::uint8_t> answers) const {
  Board board(shape);
  for (std::size_t i = 0; i < answers.size(); ++i) {
    board.assign(Layout(shape, indices[i]));
    answers[i] = to_byte(answer(board));
  }
}

void Solver::answer_boards(std::span<const Board> boards, std::span<int> answers) const {
  for (std::size_t i = 0; i < boards.size(); ++i) answers[i] = answer(boards[i]);
}

void Solver::answer_masks(Shape shape, std::span<const std::uint64_t> walls,
                          std::span<const std::uint64_t> holes,
                          std::span<std::uint8_t> answers) const {
  constexpr std::size_t kAtOnce = 512;
  std::vector<Board> boards;
  while (boards.size() < std::min(kAtOnce, answers.size())) boards.emplace_back(shape);
  std::array<int, kAtOnce> wide;
  for (std::size_t done = 0; done < answers.size(); done += kAtOnce) {
    const std::size_t count = std::min(kAtOnce, answers.size() - done);
    for (std::size_t i = 0, at = done * mask_words(shape); i < count; ++i, at += mask_words(shape))
      unpack(shape, &walls[at], &holes[at], boards[i]);
    answer_boards({boards.data(), count}, {wide.data(), count});
    std::transform(wide.begin(), wide.begin() + count, &answers[done], to_byte);
  }
}

}  // namespace firenet
