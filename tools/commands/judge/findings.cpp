#include <algorithm>
#include <set>

#include "commands/judge/judge.hpp"
#include "core/order.hpp"

namespace firenet {
namespace {

const Board& smallest_wrong_board(const Findings& findings) {
  return findings.wrong.value().cases[findings.smallest_wrong].board;
}

}  // namespace

void Tally::add_run(const Outcome& outcome) {
  ++runs;
  seconds += outcome.seconds;
  longest_run = std::max(longest_run, outcome.seconds);
  peak_bytes = std::max(peak_bytes, outcome.peak_bytes);
}

void Findings::add_answers(std::span<const Case> cases, Trial trial) {
  Findings run;
  run.tally.boards = cases.size();
  std::optional<std::size_t> smallest;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (trial.answers[i] == cases[i].expected) continue;
    run.wrong_ranks.push_back({cases[i].rank, trial.answers[i] > cases[i].expected, i});
    run.tally.add_wrong(run.wrong_ranks.back().is_too_high);
    if (!smallest || is_smaller_board(cases[i].board, cases[*smallest].board)) smallest = i;
  }
  if (smallest) {
    run.wrong = {{cases.begin(), cases.end()}, std::move(trial)};
    run.smallest_wrong = *smallest;
  }
  add(std::move(run));
}

void Findings::add(Findings later) {
  tally.boards += later.tally.boards;
  tally.too_high += later.tally.too_high;
  tally.too_low += later.tally.too_low;
  later.wrong_ranks.resize(
      std::min(later.wrong_ranks.size(), kMostWrongRanks - wrong_ranks.size()));
  wrong_ranks.insert(wrong_ranks.end(), later.wrong_ranks.begin(), later.wrong_ranks.end());
  add_repeated(std::move(later));
}

void Findings::add_second_look(Findings other) {
  if (tally.wrong() == 0) {
    std::set<std::uint64_t> counted;  // A pass can have a board twice.
    for (const WrongRank& one : other.wrong_ranks) {
      if (counted.insert(one.rank).second) tally.add_wrong(one.is_too_high);
    }
  }
  add_repeated(std::move(other));
}

void Findings::add_repeated(Findings other) {
  tally.runs += other.tally.runs;
  tally.split_timeouts += other.tally.split_timeouts;
  tally.seconds += other.tally.seconds;
  tally.longest_run = std::max(tally.longest_run, other.tally.longest_run);
  tally.peak_bytes = std::max(tally.peak_bytes, other.tally.peak_bytes);
  if (!fatal) fatal = std::move(other.fatal);
  if (!of_batch) of_batch = std::move(other.of_batch);
  if (other.wrong &&
      (!wrong || is_smaller_board(smallest_wrong_board(other), smallest_wrong_board(*this)))) {
    wrong = std::move(other.wrong);
    smallest_wrong = other.smallest_wrong;
  }
}

}  // namespace firenet
