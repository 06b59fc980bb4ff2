#include "engine/plugin/plugin.hpp"

#include <algorithm>
#include <filesystem>
#include <numeric>
#include <set>
#include <unistd.h>

#include <fmt/format.h>

#include <firenet/plugin.h>

#include "base/system/languages.hpp"
#include "base/system/machine.hpp"
#include "base/system/message.hpp"
#include "base/system/threads.hpp"
#include "base/text/printable.hpp"
#include "boards/formats/draw.hpp"
#include "boards/space/random.hpp"

namespace firenet {
namespace {

constexpr int kMostCellsInError = 10'000;

void require_loaded(const PluginInfo& info, const std::string& path) {
  const std::string_view cause = info.text.data();
  switch (info.status) {
    case PluginInfo::Status::loaded:
      return;
    case PluginInfo::Status::no_library:
      throw input_error(
          "cannot load {}: {}; a plug-in is a shared library for this machine, or a .c, .cpp or "
          ".rs file",
          path, cause.substr(cause.find(": ") + 2));
    case PluginInfo::Status::no_function:
      throw input_error(
          "{} lacks int firenet_answer(int rows, int cols, const char* cells); in C++ it needs "
          "extern \"C\", and in Rust #[no_mangle] pub extern \"C\"",
          path);
    case PluginInfo::Status::newer:
      throw input_error(
          "{} needs version {} of the plug-in interface, and this firenet has {}; upgrade firenet",
          path, info.version, FIRENET_PLUGIN_VERSION);
  }
}

// Whether Rust source has the text outside its comments.
bool has_in_code(std::string_view source, const std::string& text) {
  for (std::size_t at = 0; (at = source.find(text, at)) != source.npos; ++at) {
    const std::string_view before = source.substr(0, at);
    // With the 1, a mark that is not there counts as 0.
    const bool is_in_block = before.rfind("/*") + 1 > before.rfind("*/") + 1;
    const bool is_in_line = before.rfind("//") + 1 > before.rfind('\n') + 1;
    if (!is_in_block && !is_in_line) return true;
  }
  return false;
}

// A function that is there, but not under its C name, would be neither used nor checked. C++ puts
// the length of a function's name before it. Rust drops such a function, so only its source shows
// it.
void require_exported(const PluginInfo& info, const LibraryFile& library, const std::string& path) {
  const bool is_rust = library.path.empty() && language_of(path)->kind == Language::Kind::rust;
  const std::string text =
      is_rust ? File::open_for_reading(path).contents() : library.file.contents();
  for (std::size_t i = 0; const std::string_view name : kFunctionNames) {
    if (info.exports[i++]) continue;
    const bool is_there = is_rust ? has_in_code(text, fmt::format("fn {}(", name))
                                  : text.find(fmt::format("{}{}", name.size(), name)) != text.npos;
    if (!is_there) continue;
    throw input_error("{} has {} without {}, so it would be neither used nor checked; add that",
                      path, name, is_rust ? "#[no_mangle]" : "extern \"C\"");
  }
}

}  // namespace

std::string show_board(const Board& board) {
  return board.shape().cells() <= kMostCellsInError ? "the board " + on_one_line(board)
                                                    : "a board of " + to_string(board.shape());
}

Message with_its_board(const PluginFailure& failure) {
  if (failure.board->shape().cells() <= kMostCellsInError) return message_of(failure);
  std::string path = temporary_parent() / "firenet-board-XXXXXX";
  try {
    const File file(mkstemp(path.data()), path);
    file.write_all(to_string(*failure.board));
  } catch (const IoError&) {
    unlink(path.c_str());
    return message_of(failure);
  }
  return message("{}; that board is now in {}", message_of(failure), path);
}

// A host, for as long as one thread needs it.
class Plugin::Lease {
 public:
  explicit Lease(const Plugin& plugin) : idle_(plugin.idle_) { idle_.pop(host_); }
  ~Lease() { idle_.push(std::move(host_)); }

  HostProcess& host() { return *host_; }

 private:
  tbb::concurrent_bounded_queue<std::unique_ptr<HostProcess>>& idle_;
  std::unique_ptr<HostProcess> host_;
};

std::vector<Function> Plugin::functions() const {
  std::vector<Function> exported;
  for (const Function function : {Function::run, Function::each, Function::single}) {
    if (info_.exports[static_cast<int>(function)]) exported.push_back(function);
  }
  return exported;
}

Function Plugin::function_for(Input input) const {
  if (input == Input::boards) return Function::single;
  const std::vector<Function> exported = functions();
  return exported[input == Input::layouts && exported[0] == Function::run ? 1 : 0];
}

std::unique_ptr<Plugin> Plugin::load(const std::string& path, std::string name, LibraryFile library,
                                     int threads, const RunLimits& limits) {
  auto shared = std::make_unique<LibraryFile>(std::move(library));
  Hosts hosts;
  PluginInfo info;
  try {
    for (int i = 0; i < threads; ++i) {
      info = hosts.emplace_back(std::make_unique<HostProcess>(*shared, limits))->start();
      require_loaded(info, path);
    }
  } catch (const HostFailure& failure) {
    throw WithMessage<CheckError>(message("{} {} while it was being loaded", path, failure.cause));
  }
  require_exported(info, *shared, path);
  return std::unique_ptr<Plugin>(
      new Plugin(std::move(name), info, std::move(shared), std::move(hosts)));
}

Plugin::Plugin(std::string name, const PluginInfo& info, std::unique_ptr<LibraryFile> library,
               Hosts hosts)
    : Solver(std::move(name), printable(info.text.data()),
             {.narrow_side = info.max_narrow_side,
              .cells = info.max_cells,
              .holes = info.takes_holes}),
      info_(info),
      library_(std::move(library)) {
  for (auto& host : hosts) idle_.push(std::move(host));
}

ChosenSolver Plugin::chosen() const {
  ChosenSolver chosen{.solver = this,
                      .fingerprint = fingerprint(),
                      .time_in_host = std::bind_front(&Plugin::time, this),
                      .has_bulk_call = std::bind_front(&Plugin::has_bulk_call, this),
                      .restart = [this] { Lease(*this).host().stop(); },
                      .peak_bytes = [this] { return Lease(*this).host().peak_bytes(); },
                      .built_with = library_->built_with};
  if (functions().size() > 1)
    chosen.check_functions = std::bind_front(&Plugin::check_functions, this);
  return chosen;
}

int Plugin::answer(const Board& board) const {
  int result = 0;
  answer_boards({&board, 1}, {&result, 1});
  return result;
}

void Plugin::answer_run(const Layout& first, std::span<std::uint8_t> answers) const {
  call_for_layouts({function_for(Input::run), Input::run, first.shape().rows(),
                    first.shape().cols(), first.index(), 0},
                   nullptr, answers);
}

void Plugin::answer_each(Shape shape, std::span<const std::uint64_t> indices,
                         std::span<std::uint8_t> answers) const {
  solve_by(function_for(Input::layouts), shape, indices, answers);
}

void Plugin::solve_by(Function function, Shape shape, std::span<const std::uint64_t> indices,
                      std::span<std::uint8_t> answers) const {
  call_for_layouts({function, Input::layouts, shape.rows(), shape.cols(), 0, 0}, indices.data(),
                   answers);
}

void Plugin::answer_boards(std::span<const Board> boards, std::span<int> answers) const {
  call_for_boards(boards, answers, Clock::off);
}

std::vector<CountedBoard> Plugin::count_steps(std::span<const Board> boards,
                                              bool in_fresh_process) const {
  std::vector<CountedBoard> counted(boards.size());
  call_for_boards(boards, std::span(counted), Clock::steps, in_fresh_process);
  return counted;
}

double Plugin::time(const Batch& batch, TimedCall how, std::span<int> answers) const {
  const Clock clock = how.warms_up ? Clock::after_neighbour : Clock::on;
  const Input input = input_for(batch.workload());
  if (input == Input::boards || how.is_one_at_a_time)
    return call_for_boards(batch.boards(), answers, clock);
  std::vector<std::uint64_t> indices(input == Input::run ? 1 : batch.size());
  for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = batch.layout_index(i).value();
  std::vector<std::uint8_t> bytes(batch.size());
  const double seconds = call_for_layouts({function_for(input), input, batch.shape().rows(),
                                           batch.shape().cols(), indices[0], 0, clock},
                                          input == Input::run ? nullptr : indices.data(), bytes);
  std::ranges::copy(bytes, answers.begin());
  return seconds;
}

double Plugin::call_for_layouts(Call next, const std::uint64_t* indices,
                                std::span<std::uint8_t> answers) const {
  Lease lease(*this);
  Exchange& exchange = lease.host().exchange();
  double seconds = 0;
  for (std::size_t done = 0; done < answers.size(); done += next.count, next.first += next.count) {
    next.count = std::min(answers.size() - done, kMostInCall);
    if (indices != nullptr) {
      std::copy_n(indices + done, next.count, exchange.indices.begin());
    } else if (next.function == Function::each) {
      std::iota(exchange.indices.begin(), exchange.indices.begin() + next.count, next.first);
    }
    seconds += call(lease.host(), next, [&](std::size_t i) {
      return Board(Layout(Shape(next.rows, next.cols),
                          indices != nullptr ? indices[done + i] : next.first + i));
    });
    std::copy_n(exchange.bytes(), next.count, &answers[done]);
  }
  return seconds;
}

template <class Result>
double Plugin::call_for_boards(std::span<const Board> boards, std::span<Result> results,
                               Clock clock, bool restarts) const {
  Lease lease(*this);
  if (restarts) lease.host().stop();
  Exchange& exchange = lease.host().exchange();
  double seconds = 0;
  for (std::size_t done = 0, count = 0; done < boards.size(); done += count) {
    const Shape shape = boards[done].shape();
    const std::size_t most =
        std::min({boards.size() - done, kMostInCall, exchange.cells.size() / (shape.cells() + 1)});
    char* text = exchange.cells.data();
    for (count = 0; count < most && boards[done + count].shape() == shape; ++count) {
      for (const Cell cell : boards[done + count].cells()) *text++ = ".Xo"[static_cast<int>(cell)];
      *text++ = '\0';
    }
    seconds += call(lease.host(),
                    {Function::single, Input::boards, shape.rows(), shape.cols(), 0, count, clock},
                    [&](std::size_t i) { return boards[done + i]; });
    if constexpr (std::is_same_v<Result, int>) {
      std::copy_n(exchange.ints.begin(), count, &results[done]);
    } else {
      std::copy_n(exchange.counted.begin(), count, &results[done]);
    }
  }
  return seconds;
}

double Plugin::call(HostProcess& host, Call call,
                    const std::function<Board(std::size_t)>& board_at) const {
  HostFailure last;
  try {
    return host.call(call);
  } catch (const HostFailure& failure) {
    last = failure;
  }
  std::size_t at = host.exchange().at;
  std::string place = "on";
  if (call.function != Function::single && call.count > 1) {
    try {
      call.one_at_a_time = true;
      host.call(call);
      at = 0;
      place = fmt::format("for {} layouts, none of which fails alone, from", call.count);
    } catch (const HostFailure& failure) {
      last = failure;
      at = host.exchange().at;
    }
  }
  const Board board = board_at(std::min(at, call.count - 1));
  throw PluginFailure(message("the plug-in {} {} in {} {} {}", name(), last.cause,
                              name_of(call.function), place, show_board(board)),
                      board, last.has_timed_out);
}

RunLimits default_plugin_limits(int threads) {
  return {10, static_cast<std::uint64_t>(0.9 * usable_memory() / thread_count(threads))};
}

namespace {

// A plug-in gives all boards to its fastest function. This checks its others.

// The places in a batch of about that share of the layouts, which depend on the layouts alone. Runs
// are chosen in blocks, since a hash of each index could take longer than its answer.
std::vector<std::size_t> spots_in(const Batch& batch, double share) {
  const std::size_t block = input_for(batch.workload()) == Input::run ? 64 : 1;
  std::vector<std::size_t> places;
  for (std::size_t i = 0, end = 0; i < batch.size(); i = end) {
    const std::optional<std::uint64_t> index = batch.layout_index(i);
    end = std::min(batch.size(), i + block - index.value_or(0) % block);
    if (!index || static_cast<double>(random_word(0, *index / block) >> 11) * 0x1p-53 >= share)
      continue;
    for (; i < end; ++i) places.push_back(i);
  }
  return places;
}

}  // namespace

std::vector<FunctionCheck> Plugin::check_functions(const CheckedBatch& checked) const {
  const Batch& batch = checked.batch;
  const std::vector<std::size_t> places = spots_in(batch, checked.share_to_check);
  std::set<std::size_t> blamed(checked.wrong.begin(), checked.wrong.end());
  std::vector<FunctionCheck> checks;
  for (const Function function : functions()) {
    FunctionCheck check{name_of(function), places.size(), 0};
    std::vector<std::size_t> asked = places;
    if (function == function_for(input_for(batch.workload()))) {
      check = {check.name, batch.size(), checked.wrong.size()};
      // A batch is mostly a whole number of vectors, in rising order. These calls are not.
      std::erase_if(asked, [&](std::size_t i) { return blamed.contains(i); });
      asked.resize(std::min<std::size_t>(asked.size(), 3));
    }
    if (function == Function::each) std::ranges::reverse(asked);
    std::vector<std::uint64_t> indices;
    for (const std::size_t i : asked) indices.push_back(batch.layout_index(i).value());
    std::vector<std::uint8_t> answers(asked.size());
    solve_by(function, batch.shape(), indices, answers);
    for (std::size_t k = 0; k < asked.size(); ++k) {
      if (answers[k] == checked.answers[asked[k]]) continue;
      ++check.mismatches;
      if (blamed.insert(asked[k]).second) check.newly_wrong.emplace_back(asked[k], answers[k]);
    }
    checks.push_back(std::move(check));
  }
  return checks;
}

namespace {

// The name of the file without its extension, after that many of its folders.
std::string tail_of(const std::string& path, std::ptrdiff_t folders) {
  const std::filesystem::path whole =
      std::filesystem::absolute(path).lexically_normal().replace_extension().relative_path();
  const std::ptrdiff_t parts = std::distance(whole.begin(), whole.end());
  std::filesystem::path tail;
  for (std::ptrdiff_t i = 0; const std::filesystem::path& part : whole) {
    if (++i >= parts - folders) tail /= part;
  }
  return tail;
}

std::string name_among(const std::string& path, const std::vector<std::string>& paths) {
  for (std::ptrdiff_t folders = 0;; ++folders) {
    const auto tail = [&](const std::string& one) { return tail_of(one, folders); };
    if (std::ranges::count(paths, tail(path), tail) == 1) return tail(path);
    if (tail(path) != tail_of(path, folders + 1)) continue;
    throw input_error("a plug-in is named after its file, and two have the name of {}; rename one",
                      path);
  }
}

}  // namespace

std::vector<std::string> plugin_names(const std::vector<std::string>& paths) {
  std::vector<std::string> names;
  for (const std::string& path : paths) {
    if (path.empty()) throw input_error("<plugin> needs the name of a file");
    names.push_back(printable(name_among(path, paths)));
  }
  return names;
}

}  // namespace firenet
