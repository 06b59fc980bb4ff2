#include "boards/census/census.hpp"

#include <firenet/sweep.hpp>

#include "boards/census/count.hpp"
#include "boards/space/operations.hpp"
#include "helpers.hpp"
#include "tools/reference.hpp"

namespace firenet {
namespace {

Census census_of(Shape shape, bool by_walls = false) { return take_census({shape}, {by_walls})[0]; }

// Read by its rows, even where its columns are shorter.
Census take_census_by_rows(Shape shape, const CensusOptions& options) {
  Census last{shape, options.by_walls, {}};
  count_paths(
      explore(shape.cols(), shape.rows(), true, [](const StateGraph&) {}), options.by_walls,
      [&](Census census) { last = std::move(census); }, no_progress);
  return last;
}

void expect_equals_reference(const Census& census) {
  std::vector<std::string> lines;
  for (std::size_t walls = 0; walls < census.counts.size(); ++walls) {
    const std::string start = census.by_walls ? std::to_string(walls) + ',' : "";
    for (std::size_t k = 0; k < census.counts[walls].size(); ++k) {
      const mpz_class& count = census.counts[walls][k];
      if (count != 0) lines.push_back(start + std::to_string(k) + ',' + count.get_str());
    }
  }
  EXPECT_EQ(lines,
            reference_lines(census.by_walls ? "census-by-walls.csv" : "census.csv", census.shape))
      << to_string(census.shape);
}

}  // namespace

TEST(Census, EqualsTheReference) {
  for (const Census& census : take_census(shapes_up_to(Shape(6, 6)), {}))
    expect_equals_reference(census);
  expect_equals_reference(census_of(Shape(8, 8)));
  expect_equals_reference(census_of(Shape(9, 9)));
  expect_equals_reference(census_of(Shape(4, 4), true));
  expect_equals_reference(census_of(Shape(5, 5), true));
}

TEST(Census, EqualsAMatchingSweep) {
  for (const Shape shape : {Shape(1, 12), Shape(2, 7), Shape(5, 3)}) {
    const SpaceReport report = sweep(shape, {&find_solver("matching"), &find_solver("bitsliced")});
    EXPECT_EQ(census_of(shape).answers(),
              std::vector<mpz_class>(report.answers.begin(), report.answers.end()));
  }
}

TEST(Census, EqualsThatOfTheTransposedShape) {
  for (const Shape shape : {Shape(1, 10), Shape(3, 10), Shape(4, 9), Shape(7, 8)}) {
    const CensusOptions options{.by_walls = shape.cells() == 36};
    EXPECT_EQ(take_census_by_rows(shape, options).counts,
              take_census_by_rows(Shape(shape.cols(), shape.rows()), options).counts)
        << to_string(shape);
  }
}

TEST(SlowCensus, NineByTenAtWidthTenEqualsTenByNineAtWidthNine) {
  const Census narrow = take_census_by_rows(Shape(10, 9), {});
  expect_equals_reference(narrow);
  EXPECT_EQ(take_census_by_rows(Shape(9, 10), {}).counts, narrow.counts);
}

// Every open cell holds a blockhouse exactly if no two are neighbours: OEIS A006506.
TEST(Census, FullLayoutsAreTheIndependentSetsOfTheGrid) {
  for (int side = 1;
       const long sets : {2L, 7L, 63L, 1234L, 55447L, 5598861L, 1280128950L, 660647962955L}) {
    const Census census = census_of(Shape(side, side), true);
    mpz_class full;
    for (int open = 0; open <= largest_answer(census.shape); ++open) {
      full += census.counts[side * side - open][open];
    }
    EXPECT_EQ(full, sets);
    ++side;
  }
}

// The answer of one row is its number of segments, and C(n + 1, 2k) rows of n cells have k.
TEST(Census, CountsFarBeyondAWord) {
  const std::vector<mpz_class> answers = census_of(Shape(1, 300)).answers();
  for (std::size_t k = 0; k < answers.size(); ++k) {
    mpz_class rows;
    mpz_bin_uiui(rows.get_mpz_t(), 301, 2 * k);
    ASSERT_EQ(answers[k], rows);
  }
  const Census plain = census_of(Shape(4, 40));
  EXPECT_EQ(plain.answers(), census_of(Shape(4, 40), true).answers());
  EXPECT_EQ(plain.answers()[1], 4 * (40 * 41 / 2) + 40 * (4 * 5 / 2) - 160);  // One straight line.
}

TEST(Census, ItsCheckSeesALostOrAMisplacedLayout) {
  Census plain = census_of(Shape(3, 3));
  --plain.counts[0][2];
  EXPECT_THROW(check_census(plain), CheckError);
  Census by_walls = census_of(Shape(3, 3), true);
  --by_walls.counts[1][3];
  ++by_walls.counts[2][3];
  EXPECT_THROW(check_census(by_walls), CheckError);
}

TEST(Statistics, AreExact) {
  const Census census = census_of(Shape(1, 3), true);
  EXPECT_EQ(fewest_walls(census), (std::vector{3, 0, 1}));
  EXPECT_EQ(distribution_of(census).variance, mpq_class(1, 4));
  EXPECT_EQ(exact_decimal(0.3), mpq_class(3, 10));
  EXPECT_EQ(exact_decimal(1), 1);
  EXPECT_EQ(to_double(mpq_class(1, 10)), 0.1);
  const Distribution sparse = distribution_at(census, mpq_class(3, 10));
  EXPECT_EQ(sparse.probabilities[0], mpq_class(27, 1000));
  EXPECT_EQ(sparse.probabilities[2], mpq_class(147, 1000));
  EXPECT_EQ(distribution_at(census, 0).mean, 1);
  EXPECT_EQ(distribution_at(census, 1).mean, 0);
}

}  // namespace firenet
