// A plug-in is a user's solver or measure, as a C function. library_file.hpp compiles it, host.hpp
// runs it in a process of its own, and Plugin makes a Solver of that process. measures.hpp does the
// same for measures and for counts of steps.
#pragma once

#include <memory>
#include <vector>

#include <tbb/concurrent_queue.h>

#include "engine/plugin/chosen_solver.hpp"
#include "engine/plugin/host_process.hpp"

namespace firenet {

// A call of a plug-in that crashed, passed a limit, or did not fill exactly its answers.
struct PluginFailure : WithMessage<CheckError> {
  PluginFailure(const Message& text, Board its_board, bool timed_out)
      : WithMessage(text),
        board(std::make_shared<Board>(std::move(its_board))),
        has_timed_out(timed_out) {}
  std::shared_ptr<const Board> board;
  bool has_timed_out;
};

// A user's solver. It runs in processes of its own, one for each thread that may call it, so its
// globals are private and it can harm nothing of firenet's. Any call can throw PluginFailure.
class Plugin final : public Solver {
 public:
  // Throws InputError if the library is no plug-in.
  static std::unique_ptr<Plugin> load(const std::string& path, std::string name,
                                      LibraryFile library, int threads, const RunLimits& limits);

  const Fingerprint& fingerprint() const { return library_->fingerprint; }
  // The plug-in must outlive it.
  ChosenSolver chosen() const;
  // Of a library that was built for it. `CountedBoard` says how. A fresh process has seen no board.
  std::vector<CountedBoard> count_steps(std::span<const Board> boards,
                                        bool in_fresh_process = false) const;
  bool has_bulk_call(const Workload& work) const {
    return function_for(input_for(work)) != Function::single;
  }
  bool has_bulk_call_for_any_layouts() const {
    return function_for(Input::layouts) == Function::each;
  }

 private:
  using Hosts = std::vector<std::unique_ptr<HostProcess>>;
  class Lease;

  Plugin(std::string name, const PluginInfo& info, std::unique_ptr<LibraryFile> library,
         Hosts hosts);

  // Those that it exports, fastest first; and the one that the calls of a Solver use.
  std::vector<Function> functions() const;
  Function function_for(Input input) const;
  // solve_each(), by any of its functions.
  void solve_by(Function function, Shape shape, std::span<const std::uint64_t> indices,
                std::span<std::uint8_t> answers) const;
  std::vector<FunctionCheck> check_functions(const CheckedBatch& checked) const;
  double time(const Batch& batch, TimedCall how, std::span<int> answers) const;

  int answer(const Board& board) const override;
  void answer_run(const Layout& first, std::span<std::uint8_t> answers) const override;
  void answer_each(Shape shape, std::span<const std::uint64_t> indices,
                   std::span<std::uint8_t> answers) const override;
  void answer_boards(std::span<const Board> boards, std::span<int> answers) const override;

  // Each returns the seconds. `indices` is null for a run.
  double call_for_layouts(Call next, const std::uint64_t* indices,
                          std::span<std::uint8_t> answers) const;
  template <class Result>
  double call_for_boards(std::span<const Board> boards, std::span<Result> results, Clock clock,
                         bool restarts = false) const;
  double call(HostProcess& host, Call call,
              const std::function<Board(std::size_t)>& board_at) const;

  PluginInfo info_;
  std::unique_ptr<LibraryFile> library_;
  mutable tbb::concurrent_bounded_queue<std::unique_ptr<HostProcess>> idle_;
};

// For an error: "the board ../.X", or "a board of 200x200".
std::string show_board(const Board& board);
// For a failure that ends the work. A board that is too large to show goes into a file in TMPDIR.
Message with_its_board(const PluginFailure& failure);

// Of each call and each process, unless the user sets others. The processes, one for
// each thread, share most of the memory.
RunLimits default_plugin_limits(int threads);

// Each file's name without its extension, after as many of its folders as tell it from the others.
// Throws InputError unless those can name solvers.
std::vector<std::string> plugin_names(const std::vector<std::string>& paths);

}  // namespace firenet
