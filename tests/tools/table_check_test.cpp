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
