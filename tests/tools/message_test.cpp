#include "base/system/message.hpp"

#include <gtest/gtest.h>

namespace firenet {
namespace {

constexpr Spelling kInBrackets = {[](const Mention& option) {
                                    return fmt::format("[{} {} {}{}]", option.command, option.name,
                                                       fmt::join(option.values, "|"),
                                                       option.is_text ? " text" : "");
                                  },
                                  [](const std::string& name) { return name != "shard"; }};

}  // namespace

TEST(Message, KeepsItsOptionsAsData) {
  const Message text = message("{}: <unique>, <walls={}..4> or <survey:by='{}'>", 7, 0, "a..b");
  EXPECT_EQ(text.spelled(kInBrackets), "7: [ unique ], [ walls 0|4] or [survey by a..b text]");
  EXPECT_EQ(text.spelled(), "7: unique, walls = {0, 4} or survey() with by = \"a..b\"");
}

TEST(Message, NeverRewritesAnArgument) {
  const std::string typed = "while (--depth > 0) <limit=N> {} \xff";
  const auto error = input_error("<limit>: {}", message("{}", typed));
  EXPECT_EQ(message_of(error).spelled(kInBrackets), "[ limit ]: " + typed);
  EXPECT_EQ(message_of(InputError(typed)).spelled(kInBrackets), typed);
}

TEST(Message, GivesAdviceOnlyWhereItCanBeFollowed) {
  EXPECT_EQ(Message::if_offered(message("<limit>"), "no").spelled(kInBrackets), "[ limit ]");
  EXPECT_EQ(Message::if_offered(message("<limit> <shard>"), "no").spelled(kInBrackets), "no");
}

}  // namespace firenet
