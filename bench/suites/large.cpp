// Large boards: random ones by size and wall density, and patterns that are hard on some method.
#include <algorithm>
#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

#include <fmt/format.h>

#include "base/system/file.hpp"
#include "bench/suites/suites.hpp"

namespace firenet::bench {
namespace {

constexpr unsigned kPatienceSeconds = 5;

// A library call cannot be interrupted, so a first attempt is made in a process that can be.
bool finishes_in_time(const Solver& solver, const Board& board) {
  const pid_t child = fork();
  if (child < 0) throw_io_error("start", "a trial run");
  if (child == 0) {
    alarm(kPatienceSeconds);
    solver.solve(board);
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  return !WIFSIGNALED(status) || WTERMSIG(status) != SIGALRM;
}

void add_board(const std::string& name, int side, Scale scale, const Selection& selection) {
  const Space space(Shape(side, side), selection);
  const Boards boards = boards_of(space);
  for (const Solver* solver : solvers_and_peers()) {
    if (!solver->supports(Shape(side, side))) continue;
    const auto is_in_time =
        lazy([=] { return scale != Scale::full || finishes_in_time(*solver, *space.at(0)); });
    add_timing(
        fmt::format("large/{}-{}/{}", side, name, solver->name()), boards,
        [=] { return ChosenSolver{solver}; }, is_in_time,
        scale == Scale::full ? std::optional(3) : std::nullopt);
  }
}

}  // namespace

void add_large_suite(Scale scale) {
  const int side = scale == Scale::full ? 2000 : scale == Scale::quick ? 316 : 70;
  for (const double density : {0.02, 0.1, 0.2, 0.3, 0.5})
    add_board(fmt::format("{}", density), side, scale,
              {.sample = Sample{1, 1}, .density = {{density, density}}});
  for (const char* pattern : {"empty", "chequered", "staircase", "spiral", "lattice"})
    add_board(pattern, side, scale, {.family = pattern});
}

}  // namespace firenet::bench
