#include "engine/plugin/host.hpp"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <dlfcn.h>
#include <filesystem>
#include <link.h>
#include <mutex>
#include <sched.h>
#include <string>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>
#include <utility>
#include <vector>

#include <firenet/plugin.h>

#include "base/system/launcher.hpp"
#include "base/system/progress.hpp"

// The thread that calls the plug-in has a counter to itself, since an atomic one is several times
// as slow. Any threads that the plug-in starts share the other.
[[gnu::tls_model("initial-exec")]] static thread_local bool is_calling_thread = false;
static std::uint64_t steps_of_caller = 0;
static std::atomic<std::uint64_t> steps_of_others = 0;

// With -fsanitize-coverage=trace-pc, gcc and clang call this in every basic block. Each program
// that can be a host exports it.
extern "C" [[gnu::visibility("default")]] void __sanitizer_cov_trace_pc() {  // NOLINT
  if (is_calling_thread) [[likely]] {
    ++steps_of_caller;
  } else {
    steps_of_others.fetch_add(1, std::memory_order_relaxed);
  }
}

namespace firenet {
namespace {

constexpr int kSocket = 3;
constexpr int kMemory = 4;

// The cells of each byte of an index.
constexpr auto kCellsOfByte = [] {
  std::array<std::array<char, 8>, 256> cells{};
  for (int byte = 0; byte < 256; ++byte) {
    for (int bit = 0; bit < 8; ++bit) cells[byte][bit] = ((byte >> bit) & 1) != 0 ? 'X' : '.';
  }
  return cells;
}();

// A process tends to stay on its core, and one core can be slower than another for seconds on end.
// So all hosts are timed on the core that firenet is on. They are not tied to it.
void move_to_core(int core) {
  cpu_set_t allowed;
  if (core < 0 || core == sched_getcpu() || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
    return;
  cpu_set_t only{};
  CPU_SET(core, &only);
  sched_setaffinity(0, sizeof only, &only);
  sched_setaffinity(0, sizeof allowed, &allowed);
}

Exchange* exchange_of_host = nullptr;

// The system's files differ between the nodes of a cluster, and some from moment to moment.
bool is_of_the_system(std::string_view path) {
  constexpr std::array kFolders = {"/dev/", "/etc/",     "/lib/",       "/lib64/",    "/proc/",
                                   "/sys/", "/usr/lib/", "/usr/lib64/", "/usr/share/"};
  return !path.starts_with("/dev/shm/") && std::ranges::any_of(kFolders, [&](const char* folder) {
    return path.starts_with(folder);
  });
}

// Notes the libraries that were loaded since the last call.
void note_new_libraries() {
  static int known = 0;
  int count = 0;
  const auto visit = [](dl_phdr_info* library, std::size_t, void* counter) {
    if (++*static_cast<int*>(counter) > known) note_file_read(library->dlpi_name);
    return 0;
  };
  dl_iterate_phdr(visit, &count);
  known = count;
}

class Host {
 public:
  Host(const char* library, Exchange& exchange, bool is_debug)
      : library_(dlopen(library, RTLD_NOW)), exchange_(exchange), is_debug_(is_debug) {}

  PluginInfo load() {
    PluginInfo info;
    const auto say = [&](const char* text) {
      std::snprintf(info.text.data(), info.text.size(), "%s", text != nullptr ? text : "");
    };
    if (library_ == nullptr) {
      say(dlerror());
      info.status = PluginInfo::Status::no_library;
      return info;
    }
    info.version = value_of("firenet_plugin_version", info.version);
    answer_ = find<decltype(firenet_answer)>("firenet_answer");
    if (answer_ == nullptr) info.status = PluginInfo::Status::no_function;
    if (info.version > FIRENET_PLUGIN_VERSION) info.status = PluginInfo::Status::newer;
    if (info.status != PluginInfo::Status::loaded) return info;
    say(value_of<const char*>("firenet_description", nullptr));
    info.max_cells = value_of("firenet_max_cells", info.max_cells);
    info.max_narrow_side = value_of("firenet_max_narrow_side", info.max_narrow_side);
    info.takes_holes = value_of("firenet_takes_holes", 1) != 0;
    run_ = find<decltype(firenet_answer_run)>("firenet_answer_run");
    each_ = find<decltype(firenet_answer_each)>("firenet_answer_each");
    for (std::size_t i = 0; i < kFunctionNames.size(); ++i)
      info.exports[i] = dlsym(library_, kFunctionNames[i]) != nullptr;
    info.process = getpid();
    return info;
  }

  void answer(const Call& call) {
    if (call.input == Input::boards) return answer_boards(call);
    if (call.function == Function::single) return answer_layouts(call);
    for (std::size_t i = 0, count = 0; i < call.count; i += count) {
      exchange_.at.store(i, std::memory_order_relaxed);
      count = call.one_at_a_time ? 1 : layouts_in_one(call, i);
      const std::uint64_t first = call.input == Input::run ? call.first + i : exchange_.indices[i];
      if (call.function == Function::run) {
        run_(call.rows, call.cols, first, count, exchange_.bytes() + i);
      } else {
        each_(call.rows, call.cols, &exchange_.indices[i], count, exchange_.bytes() + i);
      }
    }
  }

  // The boards are fetched into this core's cache first, since passing them is no part of the time.
  double time(const Call& call) {
    move_to_core(call.core);
    const bool is_text = call.input == Input::boards;
    const volatile char* bytes =
        is_text ? exchange_.cells.data() : reinterpret_cast<const char*>(exchange_.indices.data());
    const std::size_t size =
        call.count * (is_text ? call.rows * call.cols + 1 : sizeof(std::uint64_t));
    for (std::size_t at = 0; at < size; at += 64) [[maybe_unused]]
      const char byte = bytes[at];
    if (call.clock == Clock::after_neighbour) answer_neighbour(call);
    if (is_text) std::fill_n(exchange_.ints.begin(), call.count, 0);
    const WorkTimer timer;
    answer(call);
    return timer.seconds();
  }

  void count_steps(const Call& call) {
    const std::size_t stride = std::size_t{1} + call.rows * call.cols;
    std::string cells;  // A copy for each call, since some plug-ins write to theirs.
    for (std::size_t i = 0; i < call.count; ++i) {
      exchange_.at.store(i, std::memory_order_relaxed);
      for (CountedCall& counted : exchange_.counted[i]) {
        cells.assign(&exchange_.cells[i * stride], stride - 1);
        const std::uint64_t before = steps_of_caller + steps_of_others;
        counted.answer = answer_cells(call, cells.c_str());
        counted.steps = steps_of_caller + steps_of_others - before;
      }
    }
  }

 private:
  // A host that has just been woken takes microseconds longer, which is more than a small board.
  void answer_neighbour(Call call) {
    call.count = 1;
    call.first ^= 1;
    exchange_.indices[0] ^= 1;
    const char cell = std::exchange(exchange_.cells[0], exchange_.cells[0] == 'X' ? '.' : 'X');
    answer(call);
    exchange_.indices[0] ^= 1;
    exchange_.cells[0] = cell;
  }

  template <class Function>
  Function* find(const char* name) const {
    return reinterpret_cast<Function*>(dlsym(library_, name));
  }

  template <class Value>
  Value value_of(const char* name, Value otherwise) const {
    auto* function = find<Value()>(name);
    return function != nullptr ? function() : otherwise;
  }

  // A run function takes those of the listed layouts that follow each other.
  std::size_t layouts_in_one(const Call& call, std::size_t from) const {
    if (call.function != Function::run || call.input == Input::run) return call.count;
    std::size_t end = from + 1;
    while (end < call.count && exchange_.indices[end] != 0 &&
           exchange_.indices[end] == exchange_.indices[end - 1] + 1)
      ++end;
    return end - from;
  }

  // A sanitizer sees a read past the cells only if they have an allocation of their own.
  int answer_cells(const Call& call, const char* cells) const {
    if (!is_debug_) return answer_(call.rows, call.cols, cells);
    const std::vector copy(cells, cells + std::ptrdiff_t{call.rows} * call.cols + 1);
    return answer_(call.rows, call.cols, copy.data());
  }

  void answer_boards(const Call& call) {
    const std::size_t stride = std::size_t{1} + call.rows * call.cols;
    for (std::size_t i = 0; i < call.count; ++i) {
      exchange_.at.store(i, std::memory_order_relaxed);
      exchange_.ints[i] = answer_cells(call, &exchange_.cells[i * stride]);
    }
  }

  void answer_layouts(const Call& call) {
    const int size = call.rows * call.cols;
    std::array<char, kMaxLayoutCells + 1> cells{};
    for (std::size_t i = 0; i < call.count; ++i) {
      exchange_.at.store(i, std::memory_order_relaxed);
      const std::uint64_t index = call.input == Input::run ? call.first + i : exchange_.indices[i];
      for (int cell = 0; cell < size; cell += 8)
        std::memcpy(&cells[cell], &kCellsOfByte[(index >> cell) & 0xff], 8);
      cells[size] = '\0';
      const auto answer = static_cast<unsigned>(answer_cells(call, cells.data()));
      exchange_.bytes()[i] = static_cast<std::uint8_t>(std::min(answer, 255U));
    }
  }

  void* library_;
  Exchange& exchange_;
  bool is_debug_;
  decltype(firenet_answer)* answer_ = nullptr;
  decltype(firenet_answer_run)* run_ = nullptr;
  decltype(firenet_answer_each)* each_ = nullptr;
};

[[noreturn]] void host_plugin(const char* library, bool is_debug) {
  is_calling_thread = true;
  const MappedExchange exchange = map_exchange(kMemory);
  note_new_libraries();  // These are firenet's own, so nothing takes note of them yet.
  exchange_of_host = exchange.get();
  Host host(library, *exchange, is_debug);
  const PluginInfo info = host.load();
  note_new_libraries();
  send(kSocket, &info, sizeof info, MSG_NOSIGNAL);
  for (Call call{}; recv(kSocket, &call, sizeof call, 0) == sizeof call;) {
    std::fill_n(exchange->guarded_bytes.begin(), call.count + 2 * kGuardBytes, kUnwritten);
    double seconds = 0;
    if (call.clock == Clock::off) {
      host.answer(call);
    } else if (call.clock == Clock::steps) {
      host.count_steps(call);
    } else {
      seconds = host.time(call);
    }
    std::fflush(stdout);
    note_new_libraries();
    send(kSocket, &seconds, sizeof seconds, MSG_NOSIGNAL);
  }
  _exit(0);
}

}  // namespace

MappedExchange map_exchange(int memory) {
  void* address =
      ftruncate(memory, sizeof(Exchange)) != 0
          ? MAP_FAILED
          : mmap(nullptr, sizeof(Exchange), PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
  return {address != MAP_FAILED ? static_cast<Exchange*>(address) : nullptr,
          [](Exchange* exchange) { munmap(exchange, sizeof(Exchange)); }};
}

void note_file_read(const char* path) {
  if (exchange_of_host == nullptr || path == nullptr) return;
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  std::error_code error;
  const std::string whole =
      std::filesystem::absolute(path, error).lexically_normal().string() + '\0';
  auto& paths = exchange_of_host->paths;
  const std::string_view noted(paths.data(), exchange_of_host->bytes_of_paths);
  const bool is_noted = noted.starts_with(whole) || noted.find('\0' + whole) != noted.npos;
  if (error || is_of_the_system(whole) || is_noted || noted.size() + whole.size() > paths.size())
    return;
  std::ranges::copy(whole, &paths[noted.size()]);
  exchange_of_host->bytes_of_paths += whole.size();
}

void serve_as_helper(int argc, char** argv) {
  const bool is_host = argc >= 3 && argv[1] == kHostWord;
  if (!is_host && (argc != 2 || argv[1] != kLauncherWord)) return;
  prctl(PR_SET_NAME, "firenet");  // For ps, which would show the number of a descriptor.
  if (is_host) host_plugin(argv[2], argc > 3);
  serve_launches();
}

}  // namespace firenet
