// Branch and bound: some set must hold the element that the fewest sets hold, so each of those is
// tried, the most useful first. The first descent is the greedy cover.
#include "commands/grade/set_cover.hpp"

#include <algorithm>
#include <optional>

namespace firenet {
namespace {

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

}  // namespace

Cover smallest_cover(const std::vector<mpz_class>& sets, const mpz_class& wanted) {
  return CoverSearch(sets, wanted).result();
}

}  // namespace firenet
