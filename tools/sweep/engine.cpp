#include "sweep/engine.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <tbb/cache_aligned_allocator.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include <firenet/certificate.hpp>

#include "support/progress.hpp"
#include "support/random.hpp"
#include "support/threads.hpp"
#include "sweep/histogram.hpp"

namespace firenet {
namespace {

// A chunk is what a solver gets in one call. The answers of a few solvers fit the L2 cache.
constexpr std::uint64_t kLargestChunk = 1 << 16;
constexpr std::uint64_t kSmallestChunk = 16;
// Threads wait for each other after a round, for about half a chunk.
constexpr std::uint64_t kFewestChunksPerThread = 16;
constexpr std::uint64_t kMostChunksPerThread = 512;
constexpr double kRoundSeconds = 0.1;
constexpr std::size_t kCounterexamples = 3;

// One thread's buffers, and its share of the report.
class Worker {
 public:
  Worker(Shape shape, const std::vector<const Solver*>& solvers, std::optional<Sample> sample)
      : solvers_(solvers),
        sample_(sample),
        report_(empty_report(shape, solvers)),
        answers_(solvers.size()) {}

  void check(Range chunk) {
    if (sample_) draw_indices(chunk);
    for (std::size_t s = 0; s < solvers_.size(); ++s) {
      answers_[s].resize(chunk.size());
      const Stopwatch watch;
      if (sample_) {
        solvers_[s]->solve_each(report_.shape, indices_, answers_[s]);
      } else {
        solvers_[s]->solve_run(Layout(report_.shape, chunk.begin), answers_[s]);
      }
      report_.solvers[s].seconds += watch.seconds();
    }
    const auto agrees = [&](const Answers& answers) { return answers == answers_[0]; };
    if (!std::all_of(answers_.begin() + 1, answers_.end(), agrees)) settle_disputes(chunk);
    count_answers(answers_[0], report_.answers);
    report_.layouts += chunk.size();
  }

  SpaceReport take_report() {
    return std::exchange(report_, empty_report(report_.shape, solvers_));
  }

 private:
  using Answers = std::vector<std::uint8_t, tbb::cache_aligned_allocator<std::uint8_t>>;

  void draw_indices(Range chunk) {
    const std::uint64_t mask = last_index(report_.shape);
    indices_.resize(chunk.size());
    for (std::uint64_t draw = chunk.begin; std::uint64_t& index : indices_) {
      index = random_word(sample_->seed, draw++) & mask;
    }
  }

  // Blames each solver that differs from the certificate, and leaves its answer in answers_[0].
  void settle_disputes(Range chunk) {
    Board board(report_.shape);
    for (std::size_t i = 0; i < chunk.size(); ++i) {
      const auto agrees = [&](const Answers& answers) { return answers[i] == answers_[0][i]; };
      if (std::ranges::all_of(answers_, agrees)) continue;
      const Layout layout(report_.shape, sample_ ? indices_[i] : chunk.begin + i);
      board.assign(layout);
      const int expected = certify(board).answer();
      for (std::size_t s = 0; s < solvers_.size(); ++s) {
        if (answers_[s][i] == expected) continue;
        ++report_.solvers[s].mismatches;
        keep_if_small(report_.solvers[s].counterexamples, {layout, expected, answers_[s][i]});
      }
      answers_[0][i] = static_cast<std::uint8_t>(expected);
    }
  }

  const std::vector<const Solver*>& solvers_;
  std::optional<Sample> sample_;
  SpaceReport report_;
  std::vector<std::uint64_t> indices_;
  std::vector<Answers> answers_;
};

using Workers = tbb::enumerable_thread_specific<Worker>;

// Sweeps up to `size` layouts from the start of the range. Chunks start at multiples of their size,
// since that is where the bulk calls are fastest.
void sweep_round(Workers& workers, Range range, std::uint64_t size, std::uint64_t threads) {
  const std::uint64_t chunk = std::bit_floor(
      std::clamp(size / threads / kFewestChunksPerThread, kSmallestChunk, kLargestChunk));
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

// Keeps the building of tables out of the timings.
void warm_up(const Solver& solver, Shape shape, bool is_sample) {
  const std::uint64_t index = last_index(shape);
  std::uint8_t answer = 0;
  if (is_sample) {
    solver.solve_each(shape, {&index, 1}, {&answer, 1});
  } else {
    solver.solve_run(Layout(shape, index), {&answer, 1});
  }
}

}  // namespace

void keep_if_small(std::vector<Counterexample>& smallest, const Counterexample& candidate) {
  const auto at =
      std::ranges::lower_bound(smallest, candidate.layout, is_smaller, &Counterexample::layout);
  if (at != smallest.end() && at->layout == candidate.layout) return;  // Drawn twice in a sample.
  smallest.insert(at, candidate);
  if (smallest.size() > kCounterexamples) smallest.pop_back();
}

void add_report(SpaceReport& total, const SpaceReport& part) {
  total.layouts += part.layouts;
  total.answers.resize(std::max(total.answers.size(), part.answers.size()));
  for (std::size_t k = 0; k < part.answers.size(); ++k) total.answers[k] += part.answers[k];
  for (std::size_t s = 0; s < total.solvers.size(); ++s) {
    total.solvers[s].seconds += part.solvers[s].seconds;
    total.solvers[s].mismatches += part.solvers[s].mismatches;
    for (const Counterexample& candidate : part.solvers[s].counterexamples) {
      keep_if_small(total.solvers[s].counterexamples, candidate);
    }
  }
}

void continue_sweep(SpaceReport& report, const std::vector<const Solver*>& solvers, Range range,
                    const SweepOptions& options, const std::function<void()>& after_round) {
  if (report.layouts == range.size()) return;
  for (const Solver* solver : solvers) warm_up(*solver, report.shape, options.sample.has_value());
  const std::uint64_t threads = thread_count(options.threads);
  Workers workers([&] { return Worker(report.shape, solvers, options.sample); });
  with_threads(options.threads, [&] {
    // The speed of the solvers is unknown, so rounds start small and grow.
    const std::uint64_t smallest = threads * kFewestChunksPerThread * kSmallestChunk;
    const std::uint64_t largest = threads * kMostChunksPerThread * kLargestChunk;
    for (std::uint64_t size = smallest; report.layouts < range.size();) {
      const Stopwatch watch;
      sweep_round(workers, {range.begin + report.layouts, range.end}, size, threads);
      for (Worker& worker : workers) add_report(report, worker.take_report());
      if (watch.seconds() < kRoundSeconds) size = std::min(size * 4, largest);
      if (watch.seconds() > 8 * kRoundSeconds) size = std::max(size / 2, smallest);
      after_round();
    }
  });
}

}  // namespace firenet
