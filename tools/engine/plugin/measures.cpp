#include "engine/plugin/measures.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

#include <firenet/certificate.hpp>

#include "base/system/threads.hpp"
#include "base/text/numbers.hpp"
#include "core/cost.hpp"

namespace firenet {
namespace {

class StepCounter {
 public:
  explicit StepCounter(std::shared_ptr<const Plugin> plugin) : plugin_(std::move(plugin)) {}

  Numbers count(const Batch& batch) {
    const std::vector<Board> boards = batch.boards();
    const std::vector<CountedBoard> counted = plugin_->count_steps(boards);
    std::vector<int> answers(boards.size());
    answer_batch(batch, std::span(answers), boards_ += boards.size());
    Numbers steps;
    for (std::size_t i = 0; i < boards.size(); ++i) {
      for (const CountedCall& call : counted[i]) {
        if (call.answer != answers[i]) blame(boards[i], call.answer);
      }
      steps.push_back(static_cast<std::int64_t>(counted[i][1].steps));
    }
    if (!boards.empty() && is_time_to_check()) count_again(boards, steps);
    return steps;
  }

 private:
  void blame(const Board& board, int answer) const {
    const int right = certify(board).answer();
    if (answer == right) throw CheckError("a built-in solver is wrong on " + show_board(board));
    throw PluginFailure(message("the plug-in {} gives {} for {}, whose answer is {}",
                                plugin_->name(), answer, show_board(board), right),
                        board, false);
  }

  // Each of the first batches, and then ever fewer.
  bool is_time_to_check() {
    const std::uint64_t batch = batches_++;
    return batch % std::bit_ceil(batch / 8 + 1) == 0;
  }

  // In a process that has seen no other board, and in the opposite order, so that each board has
  // another past.
  void count_again(const std::vector<Board>& boards, const Numbers& steps) const {
    const std::vector<CountedBoard> again =
        plugin_->count_steps(std::vector(boards.rbegin(), boards.rend()), true);
    for (std::size_t i = 0; i < boards.size(); ++i) {
      const std::uint64_t other = again[boards.size() - 1 - i][1].steps;
      if (std::cmp_equal(other, steps[i])) continue;
      refuse(fmt::format(
          "took {} steps for {}, and {} when that was counted again; look for a clock, random "
          "numbers, threads that race, or a loop over all of a buffer that earlier boards have "
          "grown",
          with_commas(steps[i]), show_board(boards[i]), with_commas(other)));
    }
    require_no_cache(boards.back());
  }

  // After a board, one that differs in a single cell finds the tables and buffers ready. So only
  // with a cache is its first call far longer than its second.
  void require_no_cache(const Board& board) const {
    constexpr std::uint64_t kStepsOfGrowing = 100;  // A buffer may still need one more place.
    std::vector<Board> boards(2, board);
    boards[1].set(0, 0, board.at(0, 0) == Cell::wall ? Cell::open : Cell::wall);
    CountedBoard calls;
    try {
      calls = plugin_->count_steps(boards, true)[1];
    } catch (const PluginFailure&) {
      return;  // Nobody asked about the second board.
    }
    if (calls[0].steps <= 4 * calls[1].steps + kStepsOfGrowing) return;
    refuse(fmt::format(
        "seems to remember boards: it took {} steps for {}, and {} when it was asked again; count "
        "it without its cache",
        with_commas(calls[0].steps), show_board(boards[1]), with_commas(calls[1].steps)));
  }

  [[noreturn]] void refuse(const std::string& fault) const {
    throw CheckError(fmt::format("a measure must depend on the board alone, but the plug-in {} {}",
                                 plugin_->name(), fault));
  }

  std::shared_ptr<const Plugin> plugin_;
  std::atomic<std::uint64_t> batches_ = 0;
  std::atomic<std::uint64_t> boards_ = 0;
};

// The basic blocks that a plug-in executes for a board, as a measure. It was built for that. A
// wrong answer throws PluginFailure. If a count turns out not to belong to its board alone, that
// throws CheckError.
Measure steps_of(const std::shared_ptr<const Plugin>& plugin) {
  Measure steps = as_measure(plugin, plugin->fingerprint());
  steps.name.insert(0, kStepsPrefix);
  steps.built_with = plugin->chosen().built_with;
  steps.of = [counter = std::make_shared<StepCounter>(plugin)](const Batch& batch) {
    return counter->count(batch);
  };
  return steps;
}

void require_free_measure_name(const std::string& name, const std::string& path) {
  if (name == "count" || name == "board" || is_reserved_measure(name))
    throw input_error("a plug-in is named after its file, and a survey has its own {}; rename {}",
                      name, path);
}

}  // namespace

std::vector<Measure> load_measures(const std::vector<std::string>& paths, const RunLimits& limits,
                                   const std::function<bool(const std::string&)>& is_named,
                                   const Context& context) {
  const std::vector<std::string> names = plugin_names(paths);
  for (std::size_t i = 0; i < names.size(); ++i) require_free_measure_name(names[i], paths[i]);
  std::vector<Measure> own;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto load = [&](BuildFor purpose) -> std::shared_ptr<const Plugin> {
      return Plugin::load(paths[i], names[i], library_of(paths[i], purpose, context),
                          thread_count(context.threads), limits);
    };
    const std::string steps = std::string(kStepsPrefix) + names[i];
    const bool counts_steps = is_named(steps) && std::ranges::count(names, steps) == 0;
    if (counts_steps) own.push_back(steps_of(load(BuildFor::steps)));
    if (counts_steps && !is_named(names[i])) continue;
    const std::shared_ptr<const Plugin> plugin = load(BuildFor::speed);
    own.push_back(as_measure(plugin, plugin->fingerprint()));
  }
  std::ranges::sort(own, {}, &Measure::name);
  return own;
}

}  // namespace firenet
