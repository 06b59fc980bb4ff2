// The tries of a size are shared among *runs*, which know nothing of each other. A run is a climb
// with late acceptance (Burke and Bykov): it moves to a changed board if that is no worse than the
// present one, or better than the one that it had some tries ago. That needs only the order of the
// values, and no temperature that would have to suit the measure.
#include "commands/search/search.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <future>
#include <mutex>

#include <tbb/parallel_for.h>

#include "base/system/threads.hpp"
#include "base/text/numbers.hpp"
#include "commands/search/exact.hpp"
#include "commands/search/moves.hpp"
#include "engine/job/shard.hpp"

namespace firenet {
namespace {

// The tries of a run, for each cell of the board. Permutations have fewer ways to change.
constexpr std::uint64_t kTriesForCell = 500;
constexpr std::uint64_t kTriesForCellOfPermutation = 30;
constexpr std::uint64_t kMostDraws = 200;

// The higher, the better. A board that fails a condition is ranked by how near it comes, so that a
// run finds its way into a rare space. Only a board in the space is measured.
struct Score {
  std::size_t conditions_met = 0;
  Value value = {};  // Negated, where less is better.

  auto operator<=>(const Score&) const = default;
};

struct Scored {
  Board board;
  Score score = {};
};

// Ends a run, and all later ones, as a failure does.
struct BoundReached {
  std::uint64_t tries;
};

std::optional<Value> bound_of(const SearchPlan& plan, Shape shape) {
  const Measure& measure = plan.measure;
  if (measure.fingerprint || (plan.seeks_max && measure.most == nullptr)) return std::nullopt;
  return plan.seeks_max ? measure.most(shape) : -measure.least;
}

// What the runs of one size share.
class Climb {
 public:
  Climb(const SearchPlan& plan, const SizeSearch& size, Progress& progress)
      : plan_(plan), size_(size), conditions_(conditions_of(plan.selection)), progress_(progress) {
    const std::uint64_t length =
        (plan.selection.family ? kTriesForCellOfPermutation : kTriesForCell) *
        size.drawn.shape.cells();
    runs_ = std::max<std::uint64_t>(1, size.tries / length);
  }

  void run_all(int threads) {
    for (const Board& board : size_.from) keep_if_best(starts_.emplace_back(scored(board)), 0);
    std::ranges::stable_sort(starts_, std::greater(), &Scored::score);
    if (best_ && is_optimal(best_->score)) return;
    std::atomic<std::uint64_t> next = 0;
    unfinished_ = runs_;
    tbb::parallel_for(0, threads, [&](int) {
      for (std::uint64_t run = 0; (run = next++) < runs_ && !has_failed_before(run);
           --unfinished_) {
        try {
          climb(run, threads);
        } catch (...) {
          keep_failure(run);
        }
      }
    });
    try {
      if (failure_) std::rethrow_exception(failure_);
    } catch (const BoundReached& end) {
      done_ = end.tries;  // What later runs have tried meanwhile does not count.
    }
  }

  // Any thread may ask, at any time.
  std::optional<Found> found() {
    const std::scoped_lock lock(mutex_);
    if (!best_) return std::nullopt;
    return Found{best_->board, oriented(best_->score.value), done_, is_optimal(best_->score)};
  }

 private:
  struct Attempt {
    std::optional<Scored> result;
    std::exception_ptr failure;
  };

  Value oriented(const Value& value) const {
    return plan_.seeks_max ? value : Value({-value.number()});
  }
  bool is_in_space(const Score& score) const { return score.conditions_met == conditions_.size(); }
  bool is_optimal(const Score& score) const { return is_in_space(score) && score.value == bound_; }

  Scored scored(Board board) const {
    const Batch batch(board);
    for (std::size_t met = 0; met < conditions_.size(); ++met) {
      const mpz_class gap =
          conditions_[met].distance(value_at(conditions_[met].measure().of(batch), 0).number());
      if (gap != 0) return {std::move(board), {met, Value({-gap})}};
    }
    return {std::move(board), {conditions_.size(), oriented(value_at(plan_.measure.of(batch), 0))}};
  }

  // Each try has its own random numbers.
  Board changed(Board board, std::uint64_t number) const {
    RandomStream random(random_word(~plan_.seed, number));
    if (plan_.selection.family) {
      reorder_lines(board, random);
    } else {
      change_cells(board, plan_.selection, random);
    }
    return board;
  }

  Board drawn(std::uint64_t number) const {
    Batch batch;
    size_.drawn.fill({number, number + 1}, batch);
    return batch.board(0);
  }

  // Makes the tries in turn, where `make` gives the board of one and `take`
  // says whether it has moved the run. Idle threads work ahead, and a move makes that work void. So
  // the threads change nothing.
  template <class Make, class Take>
  void try_in_turn(std::uint64_t run, Range tries, int threads, Make make, Take take) {
    std::vector<Attempt> ahead;
    for (std::uint64_t next = tries.begin; next < tries.end && !has_failed_before(run);) {
      ahead.assign(std::clamp<std::uint64_t>(threads / unfinished_, 1, tries.end - next), {});
      const auto attempt = [&, first = next](std::size_t i) {
        try {
          ahead[i].result = scored(make(first + i));
        } catch (...) {
          ahead[i].failure = std::current_exception();
        }
      };
      if (ahead.size() == 1) attempt(0);
      if (ahead.size() > 1)
        tbb::this_task_arena::isolate(
            [&] { tbb::parallel_for(std::size_t{0}, ahead.size(), attempt); });
      for (Attempt& one : ahead) {
        if (one.failure) std::rethrow_exception(one.failure);
        const bool is_last = is_optimal(one.result.value().score);
        const bool has_moved = take(next++, one.result.value());
        if (is_last) throw BoundReached{next};
        count_try();
        if (has_moved) break;
      }
    }
  }

  void climb(std::uint64_t run, int threads) {
    const Range tries = Shard{run, runs_}.range_of(size_.tries);
    std::optional<Scored> now;
    std::optional<Score> best;
    const auto move_to = [&](Scored& next) {
      now = std::move(next);
      if (!best || now->score > *best) keep_if_best(*now, run);
      best = std::max(best.value_or(now->score), now->score);
    };
    const auto change = [&](std::uint64_t number) { return changed(now->board, number); };

    // The opening tries of a run choose its start. Without given boards, that is the best of some
    // drawn ones. Given boards are taken in turn, and each time that one comes again, the run first
    // makes more random moves away from it: 0, 2, 4 or 6.
    const std::uint64_t draws =
        std::clamp<std::uint64_t>(tries.size() / 50, 1, plan_.draws.value_or(kMostDraws));
    const std::uint64_t earlier_turns = starts_.empty() ? 0 : run / starts_.size();
    const std::uint64_t random_moves = 2 * (earlier_turns % 4);
    const std::uint64_t opening = starts_.empty() ? draws : std::min(tries.size(), random_moves);
    if (starts_.empty()) {
      try_in_turn(
          run, {tries.begin, tries.begin + opening}, threads,
          [&](std::uint64_t number) { return drawn(number); },
          [&](std::uint64_t, Scored& next) {
            if (!now || next.score > now->score) move_to(next);
            return false;
          });
    } else {
      now = starts_[run % starts_.size()];
      try_in_turn(run, {tries.begin, tries.begin + opening}, threads, change,
                  [&](std::uint64_t, Scored& next) {
                    if (is_in_space(next.score)) move_to(next);
                    return true;
                  });
    }
    if (!now) return;

    // A longer look back strays further, and takes longer to settle.
    const std::uint64_t delay = tries.size() / 4 / size_.drawn.shape.cells();
    std::vector<Score> earlier(std::clamp<std::uint64_t>(delay, 1, 1 << 16), now->score);
    try_in_turn(run, {tries.begin + opening, tries.end}, threads, change,
                [&](std::uint64_t number, Scored& next) {
                  Score& then = earlier[number % earlier.size()];
                  const bool moves =
                      next.score >= now->score ||
                      (next.score > then && next.score.conditions_met >= now->score.conditions_met);
                  if (moves) move_to(next);
                  then = std::max(then, now->score);
                  return moves;
                });
  }

  // Of equals, the earlier run wins.
  void keep_if_best(const Scored& candidate, std::uint64_t run) {
    if (!is_in_space(candidate.score)) return;
    const std::scoped_lock lock(mutex_);
    if (best_ && std::pair(candidate.score, best_run_) <= std::pair(best_->score, run)) return;
    best_ = candidate;
    best_run_ = run;
    progress_.set_status("best " + to_string(oriented(candidate.score.value)));
  }

  void count_try() {
    const std::uint64_t done = ++done_;
    progress_.check();
    if (const std::unique_lock lock(mutex_, std::try_to_lock);
        lock && since_shown_.seconds() > 0.05 && done < size_.tries) {
      since_shown_ = Stopwatch();
      progress_.show(done);
    }
  }

  // The failure that is reported is that of the earliest run, whatever the threads.
  bool has_failed_before(std::uint64_t run) const { return failed_run_ < run; }
  void keep_failure(std::uint64_t run) {
    const std::scoped_lock lock(mutex_);
    if (has_failed_before(run)) return;
    failed_run_ = run;
    failure_ = std::current_exception();
  }

  const SearchPlan& plan_;
  const SizeSearch& size_;
  std::vector<Condition> conditions_;
  std::optional<Value> bound_ = bound_of(plan_, size_.drawn.shape);  // Negated, as in a score.
  std::uint64_t runs_;
  std::vector<Scored> starts_;                 // The given boards, the best first.
  std::atomic<std::uint64_t> unfinished_ = 0;  // Runs.
  std::atomic<std::uint64_t> done_ = 0;        // Tries.
  std::atomic<std::uint64_t> failed_run_ = UINT64_MAX;

  std::mutex mutex_;  // For the rest.
  Progress& progress_;
  Stopwatch since_shown_;
  std::optional<Scored> best_;
  std::uint64_t best_run_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

SearchResult run_search(const SearchPlan& plan, const Context& context,
                        const std::function<void(const SearchResult&)>& overdue) {
  SearchResult result{plan};
  for (const SizeSearch& size : plan.sizes) {
    const std::string shape = to_string(size.drawn.shape);
    context.progress.start({"searching " + shape, "tries", size.tries});
    Climb climb(plan, size, context.progress);
    std::future<void> work = std::async(std::launch::async, [&] {
      with_threads(context.threads, [&] { climb.run_all(thread_count(context.threads)); });
    });
    for (int late = 0;
         work.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready;) {
      if (!context.progress.should_stop() || ++late != 10 || !overdue) continue;
      SearchResult so_far{plan, result.found, false};
      if (const std::optional<Found> found = climb.found()) so_far.found.push_back(*found);
      overdue(so_far);
    }
    result.is_finished = until_stopped([&] { work.get(); });
    if (result.is_finished) context.progress.show(size.tries);
    if (const std::optional<Found> found = climb.found()) {
      Found& best = result.found.emplace_back(*found);
      if (plan.is_exact && result.is_finished)
        result.is_finished = until_stopped([&] { prove_most_placements(best, context); });
    } else if (result.is_finished) {
      throw input_error(
          "the search found no board of {}{} in {}; that does not show that there is none, so if "
          "you know one, {}",
          shape, Scope{plan.selection}.qualifiers(), counted(size.tries, "try", "tries"),
          Message::if_offered(message("give it in <from=FILE>"), "give it as the start"));
    }
    if (!result.is_finished) break;
  }
  if (result.found.empty()) throw Stopped();
  return result;
}

}  // namespace firenet
