// The census, beside the plain way to take it.
#include "boards/census/census.hpp"

#include <unordered_map>

#include <fmt/format.h>

#include "automaton/ways.hpp"
#include "bench/suites/suites.hpp"

namespace firenet::bench {
namespace {

// One thread, and a hash map from each state to its histogram for each column of each row.
template <class ColumnSets>
class PlainCensus {
 public:
  using Count = __uint128_t;
  using Histogram = std::vector<Count>;

  static Histogram take(int side) {
    const RowWays ways{side, Obstacles::walls};
    std::vector<States> at(side + 1);
    at[0][ColumnSets::full()] = {1};
    for (int row = 0; row < side; ++row) {
      for (int col = 0; col < side; ++col) {
        for (const auto& state : std::exchange(at[col], {})) {
          ways.for_each_step(col, state.first, [&](int wall, unsigned, int gain, ColumnSets next) {
            // In the last row, finished columns do not matter: freeing them
            // merges their states.
            for (int done = col; row == side - 1 && done < wall; ++done)
              next = next.with_wall(done);
            add_shifted(state.second, gain, at[std::min(wall + 1, side)][next]);
          });
        }
      }
      std::swap(at[0], at[side]);
    }
    Histogram total;
    for (const auto& [sets, counts] : at[0]) add_shifted(counts, 0, total);
    return total;
  }

 private:
  struct Hash {
    std::size_t operator()(const ColumnSets& sets) const { return sets.hash(); }
  };
  using States = std::unordered_map<ColumnSets, Histogram, Hash>;

  static void add_shifted(const Histogram& counts, int gain, Histogram& sums) {
    if (sums.size() < counts.size() + gain) sums.resize(counts.size() + gain);
    for (std::size_t k = 0; k < counts.size(); ++k) sums[k + gain] += counts[k];
  }
};

std::vector<mpz_class> plain_census(int side) {
  const auto counts = side <= 8   ? PlainCensus<ColumnSets<8>>::take(side)
                      : side == 9 ? PlainCensus<ColumnSets<9>>::take(side)
                                  : PlainCensus<ColumnSets<10>>::take(side);
  std::vector<mpz_class> answers(counts.size());
  for (std::size_t k = 0; k < counts.size(); ++k) {
    mpz_import(answers[k].get_mpz_t(), 1, 1, sizeof counts[k], 0, 0, &counts[k]);
  }
  return answers;
}

void add_side(int side, std::optional<int> repetitions) {
  // Every result has to pass the check of its total, and to equal the first, of whichever method.
  const auto first = std::make_shared<std::vector<mpz_class>>();
  const auto add_method = [&](const std::string& name,
                              const std::function<std::vector<mpz_class>()>& take) {
    const auto body = [=](benchmark::State& state) {
      std::vector<mpz_class> answers;
      for ([[maybe_unused]] const auto iteration : state) answers = take();
      check_census({Shape(side, side), false, {answers}});
      if (first->empty()) *first = answers;
      if (answers != *first) return reject(state, name);
      state.SetItemsProcessed(state.iterations());
    };
    add(fmt::format("census/{0}x{0}/{1}", side, name), body, repetitions);
  };
  add_method("baseline", [=] { return plain_census(side); });
  for (const int threads : {1, 2}) {
    add_method(threads == 1 ? "1 thread" : "2 threads",
               [=] { return take_census({Shape(side, side)}, {}, {threads})[0].answers(); });
  }
}

}  // namespace

void add_census_suite(Scale scale) {
  add_side(scale == Scale::smoke ? 5 : 8, std::nullopt);
  if (scale != Scale::full) return;
  add_side(9, 3);
  add_side(10, 3);
}

}  // namespace firenet::bench
