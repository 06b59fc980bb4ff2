#include "engine/plugin/plugin.hpp"

#include "base/system/temporary.hpp"
#include "helpers.hpp"

namespace firenet {
namespace {

// Its functions count the walls, and add what these expressions give.
std::unique_ptr<Plugin> wall_counter(const std::string& in_single, const std::string& in_each) {
  use_helper(FIRENET_PROGRAM);
  const TemporaryFolder folder;
  const std::string path = folder.path() / "mine.c";
  std::ofstream(path) << R"(#include <stdlib.h>
    #include <firenet/plugin.h>
    int firenet_answer(int rows, int cols, const char* cells) {
      int walls = 0;
      for (int i = 0; i < rows * cols; ++i) walls += cells[i] == 'X';
      return walls + ()"
                      << in_single << R"();
    }
    void firenet_answer_each(int rows, int cols, const uint64_t* at, size_t n, uint8_t* out) {
      for (size_t i = 0; i < n; ++i) out[i] = __builtin_popcountll(at[i]) + ()"
                      << in_each << ");}";
  return Plugin::load(path, "mine", library_of(path, BuildFor::speed, {}), 1, {.seconds = 60});
}

Batch batch_with(const Workload& work, const std::vector<Board>& boards) {
  Batch batch;
  batch.reset(work, {0, 0});
  for (const Board& board : boards) batch.push_back(board);
  return batch;
}

}  // namespace

TEST(Plugin, AnswersEveryKindOfBatch) {
  const auto plugin = wall_counter("0", "0");
  Dice dice(4);
  for (const Workload& work : {Workload{{8, 8}}, {{3, 5}, true}, {{30, 40}, true}}) {
    std::vector<Board> boards;
    std::vector<int> walls;
    for (int i = 0; i < 50; ++i) {
      boards.push_back(dice.board(work.shape, 40, work.has_holes ? 10 : 0));
      walls.push_back(static_cast<int>(std::ranges::count(boards.back().cells(), Cell::wall)));
    }
    std::vector<int> answers(boards.size());
    batch_with(work, boards).solve(*plugin, answers);
    EXPECT_EQ(answers, walls);
  }
}

TEST(Plugin, NamesTheBoardOfACrashAndThenGoesOn) {
  const auto plugin = wall_counter("0", "at[i] == 5 ? abort(), 0 : 0");
  std::vector<std::uint8_t> answers(16);
  try {
    plugin->solve_run(Layout(Shape(2, 2), 0), answers);
    ADD_FAILURE() << "no failure";
  } catch (const PluginFailure& failure) {
    EXPECT_EQ(*failure.board, read_board("X./X."));
    EXPECT_TRUE(mentions(failure.what(), "SIGABRT"));
  }
  EXPECT_EQ(plugin->solve(read_board("X./X.")), 2);
}

TEST(Plugin, HasTheFunctionsCheckedThatABatchDoesNotReach) {
  const auto plugin = wall_counter("walls == 2", "0");
  const Batch batch = batch_with({{1, 2}}, {read_board(".."), read_board("XX"), read_board("X.")});
  const std::vector<std::uint8_t> right = {0, 2, 1};
  const std::vector<FunctionCheck> checks = plugin->chosen().check_functions({batch, right, {}, 1});
  ASSERT_EQ(checks.size(), 2U);
  EXPECT_EQ(std::tuple(checks[0].name, checks[0].mismatches),
            std::tuple("firenet_answer_each", 0U));
  EXPECT_EQ(std::tuple(checks[1].name, checks[1].boards), std::tuple("firenet_answer", 3U));
  EXPECT_EQ(checks[1].newly_wrong, (std::vector<std::pair<std::size_t, std::uint8_t>>{{1, 3}}));
}

TEST(Plugin, IsNamedByAsManyFoldersAsTellItApart) {
  EXPECT_EQ(plugin_names({"/a/old/mine.c", "/a/new/mine.c", "/a/new/other.so"}),
            (std::vector<std::string>{"old/mine", "new/mine", "other"}));
  EXPECT_THROW(plugin_names({"mine.c", "./mine.cpp"}), InputError);
}

}  // namespace firenet
