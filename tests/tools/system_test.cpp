#include "base/system/machine.hpp"
#include "helpers.hpp"

namespace firenet {

TEST(ControlGroup, TheTightestLimitAboveTheJobCounts) {
  const TemporaryFile membership;
  const std::filesystem::path root = membership.path() + ".groups";
  const auto set = [&](const std::string& name, const char* text) {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  };
  set("job/memory.max", "1000\n");
  set("job/step/memory.max", "max\n");
  set("job/step/cpu.max", "150000 100000\n");
  set("other/memory.max", "5\n");
  set("other/memory.high", "4\n");
  set("job/memory.high", "1200\n");
  set("memory/old/memory.limit_in_bytes", "2000\n");
  set("cpu,cpuacct/old/cpu.cfs_quota_us", "300000\n");
  set("cpu,cpuacct/old/cpu.cfs_period_us", "100000\n");
  const auto limits_of = [&](const char* lines) {
    membership.write(lines);
    const GroupLimits limits = group_limits(membership.path(), root);
    return std::pair(limits.bytes, limits.cores);
  };
  EXPECT_EQ(limits_of("0::/job/step\n"), std::pair(1000.0, 1.5));
  EXPECT_EQ(limits_of("4:memory:/old\n3:cpu,cpuacct:/old\n"), std::pair(2000.0, 3.0));
  EXPECT_EQ(limits_of("0::/other\n"), std::pair(4.0, HUGE_VAL));
  EXPECT_EQ(limits_of("0::/\n"), std::pair(HUGE_VAL, HUGE_VAL));
  std::filesystem::remove_all(root);
}

}  // namespace firenet
