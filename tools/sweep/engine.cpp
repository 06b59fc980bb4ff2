#include "sweep/engine.hpp"

#include <algorithm>
#include <bit>

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <firenet/certificate.hpp>
#include <firenet/error.hpp>

#include "space/shrink.hpp"
#include "sweep/worker.hpp"
#include "system/threads.hpp"

namespace firenet {
namespace {

// A chunk is what a solver gets in one call. Threads wait for each other after a round, for about
// half a chunk.
constexpr std::uint64_t kFewestChunksPerThread = 16;
constexpr std::uint64_t kMostChunksPerThread = 512;
constexpr double kRoundSeconds = 0.1;

using Workers = tbb::enumerable_thread_specific<Worker>;

// Sweeps up to `size` ranks from the start of the range. Chunks start at multiples of their size,
// since that is where the bulk calls are fastest.
void sweep_round(Workers& workers, Range range, std::uint64_t size, std::uint64_t chunk) {
  const std::uint64_t end = std::min(range.end, (range.begin + size) / chunk * chunk);
  tbb::parallel_for(
      range.begin / chunk, (end + chunk - 1) / chunk,
      [&](std::uint64_t i) {
        // A solver may use TBB itself, and must not be handed a second chunk while it waits.
        tbb::this_task_arena::isolate([&] {
          workers.local().check({std::max(range.begin, i * chunk), std::min(end, (i + 1) * chunk)});
        });
      },
      tbb::simple_partitioner());
}

void sweep_rounds(ShapeResult& result, const Source& source,
                  const std::vector<const Solver*>& solvers, Range range, std::uint64_t threads,
                  const std::function<void()>& after_round) {
  // The first layout is not timed, since a solver may build tables for it.
  if (source.form() != Form::boards) {
    Worker worker(source, solvers);
    worker.check({range.begin + result.ranks, range.begin + result.ranks + 1});
    ShapeResult first = worker.take_result();
    for (SolverResult& solver : first.solvers) solver.seconds = 0;
    add_result(result, first);
  }
  Workers workers([&] { return Worker(source, solvers); });
  // The speed of the solvers is unknown, so rounds start small and grow.
  const std::uint64_t largest = threads * kMostChunksPerThread * source.ranks_in_batch();
  for (std::uint64_t size = threads; result.ranks < range.size();) {
    const Stopwatch watch;
    const std::uint64_t chunk = std::bit_floor(std::clamp<std::uint64_t>(
        size / threads / kFewestChunksPerThread, 1, source.ranks_in_batch()));
    sweep_round(workers, {range.begin + result.ranks, range.end}, size, chunk);
    for (Worker& worker : workers) add_result(result, worker.take_result());
    if (watch.seconds() < kRoundSeconds) size = std::min(size * 4, largest);
    if (watch.seconds() > 8 * kRoundSeconds) size = std::max(size / 2, threads);
    after_round();
  }
}

Mismatch shrunk(Mismatch found, const Solver& solver, const std::function<void()>& after_try) {
  // In cells and not in seconds, so that shards agree.
  constexpr std::int64_t kMostCellsTried = 1 << 30;
  std::int64_t cells_tried = 0;
  shrink(
      found.board, false, [&] { return cells_tried > kMostCellsTried; },
      [&](const Board& board) {
        cells_tried += board.shape().cells();
        after_try();
        if (!solver.supports(board)) return false;
        const int expected = certify(board).answer();
        try {
          const int actual = solver.solve(board);
          if (actual != expected) found = {board, expected, actual};
          return actual != expected;
        } catch (const CheckError&) {
          return false;  // A crash is another fault than the wrong answer that is being shrunk.
        }
      });
  return found;
}

}  // namespace

void continue_sweep(ShapeResult& result, const Part& part,
                    const std::vector<const Solver*>& solvers, Range range, int threads,
                    const std::function<void()>& after_round) {
  if (result.ranks < range.size()) {
    with_threads(threads, [&] {
      sweep_rounds(result, *part.source, solvers, range, thread_count(threads), after_round);
    });
  }
  for (std::size_t s = 0; s < solvers.size() && !part.is_exhaustive; ++s) {
    SolverResult& found = result.solvers[s];
    if (found.mismatches == 0 || found.shrunk) continue;
    found.shrunk = shrunk(found.counterexamples[0], *solvers[s], after_round);
  }
}

}  // namespace firenet
