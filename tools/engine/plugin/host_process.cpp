#include "engine/plugin/host_process.hpp"

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstring>
#include <poll.h>
#include <sched.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/system/process.hpp"
#include "base/system/progress.hpp"

namespace firenet {
namespace {

constexpr int kLookEveryMilliseconds = 20;
constexpr std::uint64_t kStackBytes = 120 << 20;

}  // namespace

HostProcess::HostProcess(const LibraryFile& library, const RunLimits& limits)
    : library_(library),
      limits_(limits),
      memory_(file_in_memory("")),
      exchange_(map_exchange(memory_.descriptor())) {
  if (!exchange_) throw_io_error("map", memory_.name());
}

// What the plug-in prints goes to standard error, so that it cannot spoil a report.
PluginInfo HostProcess::start() {
  Link link = make_sockets();
  const File no_input = File::open_for_reading("/dev/null");
  Launch launch{{"/proc/self/fd/6", std::string(kHostWord), library_.path}, {}, folder_};
  if (library_.path.empty()) launch.words.back() = "/proc/self/fd/5";
  if (!library_.preload.empty()) {
    launch.words.emplace_back("debug");
    launch.variables = {"LD_PRELOAD=" + library_.preload};
  }
  process_.emplace(
      launch,
      std::vector{no_input.descriptor(), STDERR_FILENO, STDERR_FILENO, link.theirs.descriptor(),
                  memory_.descriptor(), library_.file.descriptor(), helper_file().descriptor()},
      RunLimits{.seconds = HUGE_VAL, .bytes = limits_.bytes, .stack_bytes = kStackBytes});
  socket_ = std::move(link.ours);
  link.theirs = File();
  PluginInfo info;
  receive(&info, sizeof info);
  process_id_ = info.process;
  return info;
}

double HostProcess::call(Call call) {
  if (call.clock != Clock::off) call.core = sched_getcpu();
  exchange_->at = 0;
  if (!process_) start();
  send(socket_.descriptor(), &call, sizeof call, MSG_NOSIGNAL);
  double seconds = 0;
  receive(&seconds, sizeof seconds);
  if (call.function != Function::single) check_written(call);
  return seconds;
}

void HostProcess::check_written(const Call& call) {
  const std::uint8_t* answers = exchange_->bytes();
  const auto is_intact = [](const std::uint8_t* guard) {
    return std::count(guard, guard + kGuardBytes, kUnwritten) == kGuardBytes;
  };
  if (!is_intact(answers - kGuardBytes)) throw HostFailure{"wrote before the start of answers"};
  if (!is_intact(answers + call.count)) throw HostFailure{"wrote past the end of answers"};
  if (const void* left = std::memchr(answers, kUnwritten, call.count)) {
    exchange_->at = static_cast<const std::uint8_t*>(left) - answers;
    throw HostFailure{"left an answer unwritten"};
  }
}

void HostProcess::claim_files_read() {
  // A plug-in can write over the exchange, so nothing in it is trusted to be within bounds.
  const std::string_view paths(
      exchange_->paths.data(),
      std::min<std::size_t>(exchange_->bytes_of_paths, exchange_->paths.size()));
  for (std::size_t end; (end = paths.find('\0', bytes_claimed_)) != paths.npos;) {
    const std::string path(paths.substr(bytes_claimed_, end - bytes_claimed_));
    bytes_claimed_ = end + 1;
    if (!path.empty() && path != library_.path) library_.files->add_read(path);
  }
}

// Counting looks, and not the clock, keeps a job that was suspended from seeming to hang.
void HostProcess::receive(void* reply, std::size_t size) {
  pollfd wait = {socket_.descriptor(), POLLIN, 0};
  std::uint64_t board = 0;
  for (int looks = 0; poll(&wait, 1, kLookEveryMilliseconds) <= 0; ++looks) {
    if (const std::uint64_t now = exchange_->at; std::exchange(board, now) != now) looks = 0;
    if (is_held_by_debugger(process_id_)) looks = 0;
    if (looks * (kLookEveryMilliseconds / 1000.0) <= limits_.seconds) continue;
    process_.reset();
    throw HostFailure{describe({Ending::out_of_time}, limits_) +
                          Message::if_offered(message(" (<time_limit> sets that)")),
                      true};
  }
  const bool has_replied = std::cmp_equal(recv(socket_.descriptor(), reply, size, 0), size);
  claim_files_read();
  if (has_replied) return;
  // A process closes its socket a moment before it has ended, unless the plug-in closed it.
  pollfd end = {process_->descriptor(), POLLIN, 0};
  if (poll(&end, 1, 10'000) == 0) process_->stop();
  const Outcome outcome = process_->outcome();
  process_.reset();
  // Slurm sends SIGTERM to every process of a job, and a host may get it before firenet does.
  if (outcome.ending == Ending::signalled && (outcome.code == SIGTERM || outcome.code == SIGINT))
    throw Stopped{outcome.code};
  if (const std::string fault = stack_fault(outcome, {.stack_bytes = kStackBytes}); !fault.empty())
    throw HostFailure{fmt::format("{} ({})", describe(outcome, limits_), fault)};
  throw HostFailure{describe(outcome, limits_) +
                    (outcome.ending == Ending::out_of_memory
                         ? Message::if_offered(message(" (<memory_limit> sets that)"))
                         : "")};
}

}  // namespace firenet
