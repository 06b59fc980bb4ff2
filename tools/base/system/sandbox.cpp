#include "base/system/sandbox.hpp"

#include <array>
#include <cerrno>
#include <cstddef>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <system_error>
#include <unistd.h>

namespace firenet {
namespace {

// The headers of Debian 12 and of conda know only some of Landlock, so here is what is used of it.
// The numbers of newer system calls are the same on all processors.
constexpr long kCreateRuleset = 444;
constexpr long kAddRule = 445;
constexpr long kRestrictSelf = 446;

constexpr std::uint64_t kExecute = 1 << 0;
constexpr std::uint64_t kWriteFile = 1 << 1;
constexpr std::uint64_t kReadFile = 1 << 2;
constexpr std::uint64_t kReadFolder = 1 << 3;
constexpr std::uint64_t kTruncate = 1 << 14;
constexpr std::uint64_t kOfFiles = kExecute | kWriteFile | kReadFile | kTruncate;
constexpr std::uint64_t kScopeOfSignals = 1 << 1;

struct Ruleset {
  std::uint64_t rights_of_files;
  std::uint64_t rights_of_network;
  std::uint64_t scopes;
};

struct [[gnu::packed]] RuleBeneath {
  std::uint64_t rights;
  std::int32_t descriptor;
};

long landlock_version() { return syscall(kCreateRuleset, nullptr, 0, 1); }

// Version 2 added moving files between folders, and version 3 truncating them.
std::uint64_t all_rights(long version) {
  return (std::uint64_t{1} << (version >= 3 ? 15 : version == 2 ? 14 : 13)) - 1;
}

void allow(const File& rules, const std::string& path, std::uint64_t rights) {
  const File file(open(path.c_str(), O_PATH | O_CLOEXEC), path);
  struct stat status{};
  if (fstat(file.descriptor(), &status) != 0) return;
  const RuleBeneath rule{S_ISDIR(status.st_mode) ? rights : rights & kOfFiles, file.descriptor()};
  if (syscall(kAddRule, rules.descriptor(), 1, &rule, 0) != 0) throw_io_error("allow", path);
}

// Sockets reach the network, and local servers that would act for the program. The others change a
// file without opening it, or make system calls that no filter sees.
constexpr std::array kRefusedCalls = {SYS_socket,
                                      SYS_truncate,
                                      SYS_fchown,
                                      SYS_fchownat,
                                      SYS_setxattr,
                                      SYS_lsetxattr,
                                      SYS_fsetxattr,
                                      425 /* io_uring_setup */,
                                      463 /* setxattrat */,
#ifdef SYS_chown
                                      SYS_chown,
                                      SYS_lchown
#endif
};

// These succeed and do nothing, since copying a file sets the permissions of the copy.
constexpr std::array kIgnoredCalls = {SYS_fchmod, SYS_fchmodat, 452 /* fchmodat2 */,
#ifdef SYS_chmod
                                      SYS_chmod
#endif
};

#if defined(__x86_64__)
constexpr std::uint32_t kProcessor = AUDIT_ARCH_X86_64;
#elif defined(__aarch64__)
constexpr std::uint32_t kProcessor = AUDIT_ARCH_AARCH64;
#else
constexpr std::uint32_t kProcessor = 0;
#endif

// The calls of another kind of processor, such as i386 or x32, have other numbers, and are all
// refused.
bool refuse_system_calls() {
  constexpr std::uint32_t kFirstOfX32 = 1 << 30;
  constexpr sock_filter kRefuse = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM);
  constexpr sock_filter kIgnore = BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO);
  std::vector<sock_filter> steps = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, arch)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, kProcessor, 1, 0),
      kRefuse,
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, kFirstOfX32, 0, 1),
      kRefuse};
  for (const std::uint32_t call : kRefusedCalls)
    steps.insert(steps.end(), {BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1), kRefuse});
  for (const std::uint32_t call : kIgnoredCalls)
    steps.insert(steps.end(), {BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1), kIgnore});
  steps.push_back(BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW));
  const sock_fprog filter{static_cast<unsigned short>(steps.size()), steps.data()};
  constexpr unsigned kKeepSpeculation = 1 << 2;  // Some kernels would slow the program down.
  return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, kKeepSpeculation, &filter) == 0;
}

// Under root, it keeps only the power to read files that are another user's, as submissions often
// are.
bool drop_capabilities() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> own{};
  if (syscall(SYS_capget, &header, own.data()) != 0) return false;
  const std::uint32_t kept = own[0].effective & 1U << CAP_DAC_OVERRIDE;
  own = {{{kept, kept, 0}, {}}};
  return syscall(SYS_capset, &header, own.data()) == 0;
}

}  // namespace

std::string why_no_sandbox() {
  if (kProcessor == 0) return "firenet has no sandbox for this processor";
  if (landlock_version() < 0) return "this kernel has no Landlock, or has it switched off";
  return prctl(PR_GET_SECCOMP) < 0 ? "this kernel has no seccomp" : "";
}

File make_rules(const Sandbox& sandbox) {
  const long version = landlock_version();
  const std::uint64_t all = all_rights(version);
  const Ruleset handled{all, 0, version >= 6 ? kScopeOfSignals : 0};
  File rules(static_cast<int>(syscall(kCreateRuleset, &handled, sizeof handled, 0)), "a sandbox");
  if (!rules.is_open()) throw_io_error("make", rules.name());
  for (const std::string& path : sandbox.readable)
    allow(rules, path, kExecute | kReadFile | kReadFolder);
  for (const std::string& path : sandbox.listable) allow(rules, path, kReadFolder);
  allow(rules, "/dev/null", all);
  allow(rules, sandbox.writable, all);
  return rules;
}

bool confine(int rules) {
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && drop_capabilities() &&
         syscall(kRestrictSelf, rules, 0) == 0 && refuse_system_calls();
}

}  // namespace firenet
