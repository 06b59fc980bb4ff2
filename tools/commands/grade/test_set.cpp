// The judging says which programs each board should catch. A smallest cover of the programs is
// chosen from that, and run. Where a run says otherwise, the run counts, and the choice is
// repeated.
#include <algorithm>
#include <map>
#include <set>

#include <gmpxx.h>

#include "commands/gen/test_files.hpp"
#include "commands/grade/grade.hpp"
#include "commands/judge/plan.hpp"

namespace firenet {
namespace {

// Branch and bound: some set must hold the element that the fewest sets hold, so each of those is
// tried, the most useful first. The first descent is the greedy cover.

struct Cover {
  std::vector<std::size_t> chosen;
  bool is_smallest;  // False if the search ran out of steps first.
};

bool holds_all(const mpz_class& set, const mpz_class& part) { return (set & part) == part; }
std::size_t size_of(const mpz_class& set) { return mpz_popcount(set.get_mpz_t()); }

class CoverSearch {
 public:
  CoverSearch(const std::vector<mpz_class>& sets, const mpz_class& wanted) : sets_(sets) {
    for (std::size_t i = 0; i < sets.size(); ++i) useful_.push_back(i);
    sort_by_use(useful_, wanted);
    std::vector<std::size_t> kept;
    for (const std::size_t i : useful_) {
      const mpz_class part = sets[i] & wanted;
      if (std::ranges::none_of(kept,
                               [&](std::size_t other) { return holds_all(sets[other], part); }))
        kept.push_back(i);
    }
    useful_ = kept;
    search(wanted);
  }

  Cover result() const { return {best_.value(), steps_left_ > 0}; }

 private:
  void sort_by_use(std::vector<std::size_t>& numbers, const mpz_class& left) const {
    std::ranges::stable_sort(numbers, std::greater(),
                             [&](std::size_t i) { return size_of(sets_[i] & left); });
  }

  std::vector<std::size_t> sets_of_rarest(const mpz_class& left) {
    std::optional<std::vector<std::size_t>> fewest;
    for (std::size_t bit = mpz_scan1(left.get_mpz_t(), 0); bit != ~mp_bitcnt_t{0};
         bit = mpz_scan1(left.get_mpz_t(), bit + 1)) {
      std::vector<std::size_t> holders;
      for (const std::size_t i : useful_) {
        if (mpz_tstbit(sets_[i].get_mpz_t(), bit) != 0) holders.push_back(i);
      }
      steps_left_ -= std::ssize(useful_);
      if (!fewest || holders.size() < fewest->size()) fewest = holders;
    }
    sort_by_use(*fewest, left);
    return *fewest;
  }

  void search(const mpz_class& left) {
    if (left == 0) {
      best_ = chosen_;
      return;
    }
    const auto cannot_improve = [&] {
      return best_ && (chosen_.size() + 1 >= best_->size() || steps_left_ <= 0);
    };
    if (cannot_improve()) return;
    for (const std::size_t i : sets_of_rarest(left)) {
      chosen_.push_back(i);
      search(left & ~sets_[i]);
      chosen_.pop_back();
      if (cannot_improve()) return;
    }
  }

  const std::vector<mpz_class>& sets_;
  std::vector<std::size_t> useful_;  // Those that no other set contains.
  std::vector<std::size_t> chosen_;
  std::optional<std::vector<std::size_t>> best_;
  std::int64_t steps_left_ = 200'000'000;
};

// The fewest sets whose union holds `wanted`, where bit i is element i. Such a union exists. Among
// equal sets, the first is taken.
Cover smallest_cover(const std::vector<mpz_class>& sets, const mpz_class& wanted) {
  return CoverSearch(sets, wanted).result();
}

constexpr int kMostRounds = 10;

mpz_class only(std::size_t program) { return mpz_class(1) << program; }

// Whether its wrong boards are all known, and each is taken to fail alone.
bool is_fully_known(const Submission& submission) {
  if (!submission.is_rejected()) return false;
  const Judgement& judgement = *submission.judgement;
  const Failure& first = judgement.failures[0];
  return judgement.failures.size() == 1 && first.has_one_board() && first.is_repeatable == true &&
         first.trial.has_answers() && !judgement.is_partial() &&
         !judgement.counts_long_run_faults &&
         judgement.wrong_ranks.size() == judgement.tally.wrong();
}

class TestChooser {
 public:
  TestChooser(const std::vector<Submission>& submissions, const Progress& progress)
      : submissions_(submissions), progress_(progress) {}

  // One board for each set of programs that some board catches: the first, and so the smallest.
  // Returns how many of them are needed at least, or 0 if that is not known.
  std::size_t add_wrong_boards(const Space& space) {
    std::map<std::uint64_t, mpz_class> caught_at;
    mpz_class known;
    for (std::size_t i = 0; i < submissions_.size(); ++i) {
      if (!is_fully_known(submissions_[i])) continue;
      known |= only(i);
      for (const WrongRank& wrong : submissions_[i].judgement->wrong_ranks)
        caught_at[wrong.rank] |= only(i);
    }
    std::set<mpz_class> seen;
    for (const auto& [rank, caught] : caught_at) {
      if (seen.insert(caught).second) add(cases_of(space, {rank, rank + 1}), caught);
    }
    const Cover cover = smallest_cover(catches_, known);
    return cover.is_smallest ? cover.chosen.size() : 0;
  }

  void add_counterexamples() {
    for (std::size_t i = 0; i < submissions_.size(); ++i) {
      if (submissions_[i].is_rejected())
        add(submissions_[i].judgement->counterexample().cases, only(i));
    }
  }

  TestSet choose() {
    std::vector<std::size_t> chosen;
    for (int round = 0, unconfirmed = 1; unconfirmed > 0; ++round) {
      if (round == kMostRounds) drop_unconfirmed_boards();
      chosen = smallest_cover(catches_, catchable()).chosen;
      unconfirmed = 0;
      for (const std::size_t test : chosen) unconfirmed += confirm(test) ? 1 : 0;
    }
    std::ranges::sort(chosen);
    TestSet set{{}, names_in(rejected() & ~catchable()), false};
    for (const std::size_t test : chosen) {
      set.tests.push_back(
          {test_name(set.tests.size(), chosen.size()), tests_[test], names_in(catches_[test])});
    }
    return set;
  }

 private:
  void add(std::vector<Case> cases, const mpz_class& caught) {
    tests_.push_back(std::move(cases));
    catches_.push_back(caught);
    is_confirmed_.push_back(false);
  }

  // Runs every program on a test. False if that was done before.
  bool confirm(std::size_t test) {
    if (is_confirmed_[test]) return false;
    is_confirmed_[test] = true;
    catches_[test] = 0;
    for (std::size_t i = 0; i < submissions_.size(); ++i) {
      const auto& judged = submissions_[i].judged;
      if (judged && judged->attempt(tests_[test], progress_).verdict != Verdict::accepted)
        catches_[test] |= only(i);
    }
    return true;
  }

  // The counterexamples come last, one for each rejected program, and stay.
  void drop_unconfirmed_boards() {
    for (std::size_t test = 0; test + mpz_popcount(rejected().get_mpz_t()) < tests_.size();
         ++test) {
      if (!is_confirmed_[test]) catches_[test] = 0;
    }
  }

  mpz_class rejected() const {
    mpz_class programs;
    for (std::size_t i = 0; i < submissions_.size(); ++i) {
      if (submissions_[i].is_rejected()) programs |= only(i);
    }
    return programs;
  }

  mpz_class catchable() const {
    mpz_class programs;
    for (const mpz_class& caught : catches_) programs |= caught;
    return programs & rejected();
  }

  std::vector<std::string> names_in(const mpz_class& programs) const {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < submissions_.size(); ++i) {
      if ((programs & only(i)) != 0) names.push_back(submissions_[i].name);
    }
    return names;
  }

  const std::vector<Submission>& submissions_;
  const Progress& progress_;
  std::vector<std::vector<Case>> tests_;
  std::vector<mpz_class> catches_;  // For each test, a bit for each program.
  std::vector<bool> is_confirmed_;
};

}  // namespace

TestSet choose_tests(const std::vector<Submission>& submissions, const Space& space,
                     const Progress& progress) {
  TestChooser chooser(submissions, progress);
  const std::size_t fewest = chooser.add_wrong_boards(space);
  chooser.add_counterexamples();
  TestSet set = chooser.choose();
  set.is_smallest = set.uncaught.empty() && set.tests.size() <= std::max<std::size_t>(fewest, 1);
  return set;
}

void reject_caught(std::vector<Submission>& submissions, TestSet& set, const Progress& progress) {
  for (Test& test : set.tests) {
    for (Submission& one : submissions) {
      if (one.verdict != Verdict::accepted || std::ranges::count(test.catches, one.name) == 0)
        continue;
      Failure failure{test.cases, one.judged->attempt(test.cases, progress), true};
      if (failure.trial.verdict == Verdict::accepted) {
        std::erase(test.catches, one.name);
        continue;
      }
      one.verdict = failure.trial.verdict;
      one.judgement->failures.push_back(std::move(failure));
    }
  }
}

}  // namespace firenet
