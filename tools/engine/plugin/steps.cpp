#include "engine/plugin/steps.hpp"

#include <atomic>
#include <bit>

#include <firenet/certificate.hpp>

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

}  // namespace

Measure steps_of(const std::shared_ptr<const Plugin>& plugin) {
  Measure steps = as_measure(plugin, plugin->fingerprint());
  steps.name.insert(0, kStepsPrefix);
  steps.built_with = plugin->chosen().built_with;
  steps.of = [counter = std::make_shared<StepCounter>(plugin)](const Batch& batch) {
    return counter->count(batch);
  };
  return steps;
}

}  // namespace firenet
