#pragma once

#include <memory>
#include <vector>

#include <tbb/concurrent_queue.h>

#include "plugin/host_process.hpp"

namespace firenet {

// A user's solver. It runs in processes of its own, one for each thread that may call it, so its
// globals are private and it can harm nothing of firenet's. A call in which it crashes, or passes a
// limit, throws a CheckError that names the board.
class Plugin final : public Solver {
 public:
  // Throws InputError if the library is no plug-in. `path` gives the name.
  static std::unique_ptr<Plugin> load(const std::string& path, LibraryFile library, int threads,
                                      const RunLimits& limits);

  const std::string& fingerprint() const { return library_->fingerprint; }
  // The seconds that it takes for a batch, so many times over, as its own process sees them.
  double time(const Batch& batch, int repeats) const;

 private:
  using Hosts = std::vector<std::unique_ptr<HostProcess>>;
  class Lease;

  Plugin(std::string name, const PluginInfo& info, std::unique_ptr<LibraryFile> library,
         Hosts hosts);

  int answer(const Board& board) const override;
  void answer_run(const Layout& first, std::span<std::uint8_t> answers) const override;
  void answer_each(Shape shape, std::span<const std::uint64_t> indices,
                   std::span<std::uint8_t> answers) const override;
  void answer_boards(std::span<const Board> boards, std::span<int> answers) const override;

  // Each returns the seconds. `indices` is null for a run.
  double call_for_layouts(Call next, const std::uint64_t* indices,
                          std::span<std::uint8_t> answers) const;
  double call_for_boards(std::span<const Board> boards, std::span<int> answers, int repeats) const;
  double call(HostProcess& host, Call call,
              const std::function<Board(std::size_t)>& board_at) const;

  PluginInfo info_;
  std::unique_ptr<LibraryFile> library_;
  mutable tbb::concurrent_bounded_queue<std::unique_ptr<HostProcess>> idle_;
};

// The file's name without its extension. Throws InputError unless that can name a solver.
std::string plugin_name(const std::string& path);

}  // namespace firenet
