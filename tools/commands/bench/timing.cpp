#include "commands/bench/timing.hpp"

#include <algorithm>

#include <tbb/cache_aligned_allocator.h>
#include <xxhash.h>

#include <firenet/certificate.hpp>

#include "base/system/progress.hpp"
#include "commands/sweep/comparer.hpp"
#include "engine/plugin/plugin.hpp"

namespace firenet::bench {
namespace {

// Repeated boards that take less than this get more passes, so that the clock is no part of their
// time. A plug-in gets none, since it could remember the first.
constexpr double kShortestTiming = 10e-6;
// A solver that gets through the first set in this time is warmed up on all of it.
constexpr double kLongestWholeWarmUp = 0.005;
// Any other warm-up has at most this share of the boards. Where they are repeated, it gives that
// share away.
constexpr std::uint64_t kWarmUpShare = 8;
constexpr std::uint64_t kWarmUpShareIfRepeated = 32;

class Certified final : public Solver {
 public:
  Certified() : Solver("certificate", "") {}

 private:
  int answer(const Board& board) const override { return certify(board).answer(); }
};

template <class Answer>
using Buffer = std::vector<Answer, tbb::cache_aligned_allocator<Answer>>;

template <class Answer>
double time_here(const Solver& solver, const Batch& batch, int passes, Buffer<Answer>& answers) {
  answers.assign(batch.size(), static_cast<Answer>(-1));
  const WorkTimer timer;
  for (int pass = 0; pass < passes; ++pass) batch.solve(solver, std::span(answers));
  return timer.seconds();
}

double time_one_at_a_time(const Solver& solver, const Batch& batch, int passes,
                          Buffer<int>& answers) {
  const std::vector<Board> boards = batch.boards();
  answers.assign(boards.size(), -1);
  const WorkTimer timer;
  for (int pass = 0; pass < passes; ++pass) {
    for (std::size_t i = 0; i < boards.size(); ++i) answers[i] = solver.solve(boards[i]);
  }
  return timer.seconds();
}

std::uint64_t hash_of(std::span<const std::uint8_t> bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

}  // namespace

Timing::Timing(std::shared_ptr<const BoardSets> boards, ChosenSolver chosen,
               const Progress& progress)
    : boards_(std::move(boards)),
      chosen_(std::move(chosen)),
      progress_(&progress),
      first_set_(boards_->first_set(progress)),
      warm_up_(first_set_->at(0).batch),
      warms_up_in_host_(boards_->are_repeated() && boards_->size() < kWarmUpShareIfRepeated) {
  for (const Part& part : parts_of(boards_->space())) require_takes(*chosen_.solver, part);
  const auto compare = [&](const Part& part, const Batch& batch) {
    static const Certified certified;
    const Solver* reference =
        batch.workload().are_small() ? fastest_other({chosen_}, part).solver : &certified;
    Comparer comparer(part, {chosen_, {reference}}, BoardSets::kWholeSpace, boards_->size());
    comparer.check(batch);
    add_result(checked_, comparer.take_result().solvers[0]);
    progress.check();
  };
  for (const auto& [part, batch] : *first_set_) compare(*part, batch);
  const std::uint64_t share = boards_->are_repeated() ? kWarmUpShareIfRepeated : kWarmUpShare;
  warm_up_.keep_first(
      std::max<std::uint64_t>(1, boards_->size() * boards_->sets_in_repetition() / share));
  if (checked_.mismatches != 0) return;
  // A timed board is new to it, and would not show that it is right only the first time.
  if (!boards_->are_repeated() || chosen_.restart) {
    compare(*first_set_->at(0).part, warm_up_);
  } else if (checked_.seconds < 1 && boards_->mean_cells() < 100'000) {
    const double seconds = std::min(time_once(*first_set_), time_once(*first_set_));
    passes_ += static_cast<int>(kShortestTiming / std::max(seconds, 1e-8));
  }
}

double Timing::time(const BoardSets::Slices& slices) {
  calls_.clear();
  // Few boards that are repeated get the median of a few timings.
  const bool are_few = boards_->are_repeated() &&
                       static_cast<double>(boards_->size()) * boards_->mean_cells() < 1 << 16;
  std::vector<double> seconds(are_few ? 3 : 1);
  for (double& one : seconds) one = time_once(slices);
  std::ranges::sort(seconds);
  return seconds[seconds.size() / 2] / passes_ / static_cast<double>(boards_in(slices));
}

double Timing::time_once(const BoardSets::Slices& slices) {
  warm_up();
  double seconds = 0;
  for (const auto& [part, batch] : slices) {
    progress_->check();
    seconds += calls_.emplace_back(call(batch)).seconds;
  }
  return seconds;
}

// Other solvers have run since its last turn, so its code and its tables are brought back into the
// caches. Where boards are repeated, a plug-in first forgets them.
void Timing::warm_up() {
  if (boards_->are_repeated() && chosen_.restart) {
    chosen_.restart();
    if (warms_up_in_host_) return;
  }
  if (!boards_->are_repeated() && checked_.seconds < kLongestWholeWarmUp) {
    for (const auto& [part, batch] : *first_set_) call(batch);
  }
  // A few boards are so large that a cold start is lost in their time.
  if (boards_->size() * boards_->sets_in_repetition() >= kWarmUpShare) call(warm_up_);
}

Timing::Call Timing::call(const Batch& batch) {
  static Buffer<std::uint8_t> bytes;
  static Buffer<int> ints;
  if (chosen_.time_in_host) {
    std::vector<int> answers(batch.size());
    try {
      const double seconds =
          chosen_.time_in_host(batch, {warms_up_in_host_, boards_->is_one_at_a_time()}, answers);
      return {seconds, std::move(answers)};
    } catch (const PluginFailure&) {
      // The neighbour is outside the space, so to fail on it is no fault.
      if (!std::exchange(warms_up_in_host_, false)) throw;
    }
    return call(batch);
  }
  if (boards_->is_one_at_a_time())
    return {time_one_at_a_time(*chosen_.solver, batch, passes_, ints), {ints.begin(), ints.end()}};
  if (!batch.workload().are_small())
    return {time_here(*chosen_.solver, batch, passes_, ints), {ints.begin(), ints.end()}};
  const double seconds = time_here(*chosen_.solver, batch, passes_, bytes);
  if (batch.workload().is_run()) return {seconds, {}, hash_of(bytes)};
  return {seconds, {bytes.begin(), bytes.end()}};
}

std::uint64_t Timing::boards_in_call(const BoardSets::Slices& slices) const {
  std::uint64_t most = 1;
  for (const auto& [part, batch] : slices) {
    const bool has_bulk_call = !chosen_.has_bulk_call || chosen_.has_bulk_call(batch.workload());
    if (has_bulk_call && !boards_->is_one_at_a_time()) most = std::max(most, batch.size());
  }
  return most;
}

void Timing::check(const BoardSets::Slices& slices, const AnswersBySlice& right_answers) {
  for (std::size_t i = 0; Call & timed : std::exchange(calls_, {})) {
    check(slices[i].batch, std::move(timed), right_answers[i]);
    i = (i + 1) % slices.size();
  }
}

void Timing::check(const Batch& batch, Call timed, const std::vector<int>& right) {
  if (timed.answers.empty()) {
    if (timed.hash == hash_of(std::vector<std::uint8_t>(right.begin(), right.end()))) return;
    timed.answers.resize(batch.size());
    batch.solve(*chosen_.solver, timed.answers);
    if (timed.answers == right)
      throw CheckError(chosen_.solver->name() +
                       " was wrong while it was timed, and right when it was asked again");
  }
  if (timed.answers == right) return;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    if (timed.answers[i] == right[i]) continue;
    ++checked_.mismatches;
    keep_if_small(checked_.counterexamples, {batch.board(i), right[i], timed.answers[i]});
  }
}

AnswersBySlice right_answers(const BoardSets::Slices& slices) {
  AnswersBySlice all;
  for (const auto& [part, batch] : slices) {
    std::vector<int>& first = all.emplace_back(batch.size(), -1);
    std::vector<int> second(batch.size(), -2);
    if (batch.workload().are_small()) {
      const ChosenSolver fastest = fastest_other({}, *part);
      batch.solve(*fastest.solver, first);
      batch.solve(*fastest_other({fastest}, *part).solver, second);
    }
    for (std::size_t i = 0; i < batch.size(); ++i) {
      if (first[i] != second[i]) first[i] = certify(batch.board(i)).answer();
    }
  }
  return all;
}

}  // namespace firenet::bench
