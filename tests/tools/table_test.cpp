// What tables hold, and looking it up.
#include <numeric>

#include <climits>

#include "boards/space/random.hpp"
#include "table_helpers.hpp"

namespace firenet {

TEST(Table, BytesDependOnNeitherSolverNorThreads) {
  const std::string expected = built({Shape(3, 4)});
  for (const Solver* solver : exact_solvers())
    EXPECT_EQ(built({.shape = Shape(3, 4), .solver = solver}), expected);
  EXPECT_TRUE(built({.shape = Shape(4, 5)}, 1) ==
              built({.shape = Shape(4, 5), .solver = &find_solver("bitsliced")}, 7));
  const auto guards = [](int threads) {
    return built({.shape = Shape(3, 4), .compact = true, .measure = &find_measure("guards")},
                 threads);
  };
  EXPECT_TRUE(guards(1) == guards(5));
}

TEST(Table, HoldsAnyValuesInTheFewestBits) {
  struct Case {
    std::int64_t least;
    std::uint64_t values;
    int bits;
  };
  Dice dice(1);
  for (const auto& [least, values, bits] : {Case{7, 1, 1},
                                            {0, 2, 1},
                                            {-2, 4, 2},
                                            {100, 5, 4},
                                            {0, 256, 8},
                                            {-9, 257, 16},
                                            {-INT_MAX, UINT32_MAX, 32}}) {
    for (int kind = 0; kind < 4; ++kind) {
      const Radix radix(kind / 2 == 1);
      const Shape shape(dice.between(1, 3), dice.between(1, 3));
      const auto of_index = [low = least, count = values](std::uint64_t index) {
        return low + static_cast<std::int64_t>(index < 2 ? index * (count - 1)
                                                         : random_word(1, index) % count);
      };
      const Measure measure = own_measure(of_index, radix);
      const TemporaryFile file;
      file.write(built({shape, kind % 2 == 1, radix.with_holes(), &measure}));
      const Table table(file.path());
      EXPECT_TRUE(table.is_compact() || file_of(table).header().entry_bits == bits) << values;
      std::vector<std::uint64_t> indices(radix.last_index(shape) + 1);
      std::iota(indices.begin(), indices.end(), 0);
      std::vector<int> found(indices.size());
      table.lookup(indices, found);
      for (const std::uint64_t index : indices)
        ASSERT_EQ(found[index], of_index(index)) << to_string(shape) << " at " << index;
      ++indices.back();
      EXPECT_THROW(table.lookup(indices, found), InputError);
    }
  }
}

TEST(Table, RefusesAValueThatDoesNotFit) {
  for (const std::int64_t value : {std::int64_t{INT_MIN}, std::int64_t{INT_MAX} + 1}) {
    const Measure measure =
        own_measure([=](std::uint64_t index) { return index == 5 ? value : 0; }, kLayouts);
    EXPECT_TRUE(
        mentions(error_of<LimitError>([&] { built({Shape(1, 3), false, false, &measure}); }),
                 std::to_string(value) + " for X.X"));
  }
}

TEST(Table, StoresPartsThatDifferByAConstantOnce) {
  const TemporaryFile file;
  file.write(built({Shape(4, 4), true, false, &find_measure("walls")}));
  EXPECT_EQ(file_of(Table(file.path())).header().states(), 4);
}

TEST(Table, WithHolesIsASolverOfEveryFormOfBoards) {
  for (const Shape shape : {Shape(1, 1), Shape(2, 2), Shape(2, 5), Shape(4, 3)}) {
    for (const bool compact : {false, true}) {
      const TemporaryFile file;
      file.write(built({shape, compact, true}));
      const Table table(file.path());
      for (const Selection& boards : {Selection{},
                                      {.with_holes = true},
                                      {.sample = Sample{500}},
                                      {.with_holes = true, .sample = Sample{500}}})
        EXPECT_TRUE(sweep(Space(shape, boards), {&table, &find_solver("matching")}).ok())
            << to_string(shape);
    }
  }
}

TEST(Table, OfAnotherMeasureIsNoSolver) {
  const Table table(FIRENET_DATA "/tables-v2/compact-2x3-holes-guards.bin");
  EXPECT_TRUE(mentions(error_of<InputError>([&] { table.solve(Board(table.shape())); }),
                       "holds the measure guards"));
  for (const Selection& boards : {Selection{}, {.with_holes = true}, {.sample = Sample{5}}})
    EXPECT_THROW(sweep(Space(table.shape(), boards), {&table, &find_solver("matching")}),
                 InputError);
}

TEST(Table, AnswersRunsThatStartAndEndWithinAByte) {
  const Table table(FIRENET_DATA "/v1/flat-3x3.bin");
  for (const std::uint64_t first : {0, 1, 506, 507}) {
    for (std::size_t length = 1; length <= 5; ++length) {
      std::vector<std::uint8_t> found(length);
      std::vector<std::uint8_t> expected(length);
      table.solve_run(Layout(table.shape(), first), found);
      find_solver("naive").solve_run(Layout(table.shape(), first), expected);
      EXPECT_EQ(found, expected);
    }
  }
  EXPECT_THROW(table.solve(Board(Shape(3, 4))), LimitError);
}

}  // namespace firenet
