// The check of a table, given wrong entries.
#include <atomic>

#include "commands/table/compress.hpp"
#include "table_helpers.hpp"

namespace firenet {

TEST(Table, CheckSeesAWrongValueBehindRightChecksums) {
  const Measure& guards = find_measure("guards");
  CompactTable table = compress({Shape(3, 3), kLayouts, "guards"}, guards, {});
  table.steps[table.steps.size() / 2].gain ^= 1;
  for (const TableHeader& header : {table.header, flat_header(table.header)}) {
    const TemporaryFile file;
    file.write(unchecked(table, header));
    const ValueCheck check = check_values(Table(file.path()), guards, {});
    ASSERT_FALSE(check.ok());
    EXPECT_EQ(Value(check.first->expected), guards.of_board(check.first->board));
  }
}

TEST(Table, TheAutomatonOfGuardsGivesTheBytesThatMeasuringGives) {
  for (const auto& [shape, radix] : {std::pair(Shape(1, 1), kLayouts),
                                     {Shape(3, 6), kLayouts},
                                     {Shape(7, 2), kLayouts},
                                     {Shape(3, 5), kLayouts},
                                     {Shape(3, 4), kWithHoles},
                                     {Shape(5, 2), kWithHoles}}) {
    const TableContents contents{shape, radix, "guards"};
    const CompactTable measured = compress(contents, find_measure("guards"), {});
    const CompactTable counted = compress_guards(contents, {});
    EXPECT_TRUE(unchecked(measured, measured.header) == unchecked(counted, counted.header))
        << to_string(shape);
  }
}

TEST(Table, TheProofOfGuardsFindsAnyWrongEntry) {
  for (const auto& [shape, radix] :
       {std::pair(Shape(5, 5), kLayouts), {Shape(3, 6), kLayouts}, {Shape(5, 3), kWithHoles}}) {
    const CompactTable right = compress_guards({shape, radix, "guards"}, {});
    const auto prove = [&](const std::vector<Step>& steps) {
      return prove_guards(right.header.shape, right.header.radix, right.header.cells_in_step(),
                          steps, {});
    };
    EXPECT_FALSE(prove(right.steps));
    // Of state 0, only some entries are used.
    for (std::size_t i = right.header.entries_of_a_state(); i < right.steps.size();
         i += right.steps.size() / 7) {
      std::vector<Step> wrong = right.steps;
      ++wrong[i].gain;
      const Mismatch found = prove(wrong).value();
      EXPECT_GT(found.actual, found.expected) << to_string(found.board);
    }
  }
}

TEST(Table, CheckSeesAWrongRangeOfValues) {
  CompactTable table = compress({Shape(2, 2), kLayouts, "walls"}, find_measure("walls"), {});
  --table.header.most;
  const TemporaryFile file;
  file.write(unchecked(table, table.header));
  EXPECT_THROW(check_values(Table(file.path()), find_measure("walls"), {}), DamageError);
}

TEST(Table, RefusesAMeasureThatChangesItsMind) {
  std::atomic<int> calls = 0;
  const Measure measure = own_measure([&](std::uint64_t) { return ++calls; }, kLayouts);
  EXPECT_THROW(built({Shape(2, 2), true, false, &measure}), CheckError);
}

TEST(Table, CheckSeesWrongAnswersBehindRightChecksums) {
  std::vector<Transition> transitions = build_transitions(3);
  transitions[0] ^= 1;
  const TemporaryFile file;
  file.write(unchecked({Shape(3, 3)}, transitions));
  const AnswerCheck check = check_answers(Table(file.path()), {});
  EXPECT_EQ(check.job.spaces[0].solvers[0].counterexamples.at(0).board, Board(Shape(3, 3)));
  EXPECT_FALSE(check.ok());
}

TEST(Table, TheProofSeesAWrongEntryThatTheSampleMisses) {
  for (const TableContents& answers : {TableContents{Shape(6, 6)}, {Shape(6, 6), kWithHoles}}) {
    std::vector<Transition> transitions = build_transitions(answers.shape.cols(), answers.radix);
    Transition& rare =
        transitions[transitions.size() - answers.radix.fillings(answers.shape.cols())];
    rare = gain(rare) == 0 ? rare + 1 : rare - 1;
    const TemporaryFile file;
    file.write(unchecked(answers, transitions));
    const AnswerCheck check = check_answers(Table(file.path()), {});
    EXPECT_TRUE(check.job.ok());
    EXPECT_FALSE(check.ok());
  }
}

TEST(Table, AWrongBuildLeavesTheOldFile) {
  const TemporaryFile file;
  file.write("old");
  EXPECT_THROW(
      build_table({.shape = Shape(3, 3), .solver = &find_solver("greedy")}, file.path(), {}),
      CheckError);
  EXPECT_EQ(read_bytes(file.path()), "old");
}

}  // namespace firenet
