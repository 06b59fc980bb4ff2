#include "commands/bench/gate.hpp"

#include <cmath>
#include <random>

#include <gtest/gtest.h>

namespace firenet::bench {
namespace {

using enum Comparison::Finding;

const std::vector<std::uint64_t> kBoardsOfRepetitions(9, 100);

// Each timing is off by about that share, and one in 50 takes five times as long.
Passes noisy_passes(double seconds, int passes, double noise, std::mt19937_64& random) {
  std::normal_distribution<double> normal(0, noise);
  Passes all(passes);
  for (std::vector<double>& pass : all) {
    for (std::size_t i = 0; i < kBoardsOfRepetitions.size(); ++i)
      pass.push_back(seconds * std::exp(normal(random)) * (random() % 50 == 0 ? 5 : 1));
  }
  return all;
}

// As the gate does it: more passes while there is doubt.
Comparison::Finding finding_for(double ratio, double noise, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const Passes plugin = noisy_passes(ratio, 15, noise, random);
  const Passes baseline = noisy_passes(1, 15, noise, random);
  for (int passes = 1; passes <= 15; passes += 2) {
    const Comparison comparison =
        compare({plugin.begin(), plugin.begin() + passes},
                {baseline.begin(), baseline.begin() + passes}, kBoardsOfRepetitions, 1.15);
    if (comparison.finding == within) {
      EXPECT_LE(comparison.ratio, 1.15);
    }
    if (comparison.finding != in_doubt) return comparison.finding;
  }
  return in_doubt;
}

TEST(Gate, NoiseNeitherFailsACopyNorPassesASlowerPlugin) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    EXPECT_EQ(finding_for(1, 0.1, seed), within) << seed;
    EXPECT_NE(finding_for(1.3, 0.1, seed), within) << seed;
  }
}

TEST(Gate, TooMuchNoiseLeavesDoubt) { EXPECT_EQ(finding_for(1.1, 1, 0), in_doubt); }

TEST(Gate, BoardsAreSlowInEveryPassAndTheMachineIsNot) {
  const std::vector<double> even(9, 1);
  std::vector<double> uneven = even;
  uneven[4] = 10;
  EXPECT_EQ(compare({uneven}, {even}, kBoardsOfRepetitions, 1.15).finding, in_doubt);
  EXPECT_EQ(compare({uneven, even, even}, Passes(3, even), kBoardsOfRepetitions, 1.15).finding,
            within);
  const Comparison slow = compare(Passes(3, uneven), Passes(3, even), kBoardsOfRepetitions, 1.15);
  EXPECT_EQ(slow.finding, slower);
  EXPECT_DOUBLE_EQ(slow.ratio, 2);
  EXPECT_EQ(slow.worst, 4);
}

TEST(Gate, CodeThatIsSlowAtRandomIsNoNoise) {
  Passes random(7, std::vector<double>(9, 1));
  for (std::size_t pass = 0; pass < random.size(); ++pass) random[pass][pass] = 10;
  const Comparison found =
      compare(random, Passes(7, std::vector<double>(9, 1)), kBoardsOfRepetitions, 1.15);
  EXPECT_EQ(found.finding, slower);
  EXPECT_DOUBLE_EQ(found.ratio, 2);
}

TEST(Gate, ADisturbedBaselineHidesNoLoss) {
  std::vector<double> disturbed(9, 1);
  disturbed[2] = 20;
  EXPECT_EQ(compare({std::vector(9, 2.0)}, {disturbed}, kBoardsOfRepetitions, 1.15).finding,
            in_doubt);
}

}  // namespace
}  // namespace firenet::bench
