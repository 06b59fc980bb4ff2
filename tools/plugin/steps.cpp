#include "plugin/steps.hpp"

#include <atomic>
#include <bit>

#include <firenet/certificate.hpp>

#include "core/cost.hpp"

namespace firenet {
namespace {

class StepCounter {
 public:
  StepCounter(std::shared_ptr<const Plugin> plugin, Remarks remarks)
      : plugin_(std::move(plugin)), remarks_(std::move(remarks)) {}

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
    if (!boards.empty() && is_time_to_check()) check_count(boards.back(), counted.back()[1].steps);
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
    return !has_warned_ && batch % std::bit_ceil(batch / 8 + 1) == 0;
  }

  // Counts the board again in a process that has seen no other, and then a board that differs in
  // one cell. Its first call finds the tables and buffers ready, and so is long only with a cache.
  void check_count(const Board& board, std::uint64_t steps) {
    std::vector<Board> boards(2, board);
    boards[1].set(0, 0, board.at(0, 0) == Cell::wall ? Cell::open : Cell::wall);
    std::vector<CountedBoard> again;
    try {
      again = plugin_->count_steps(boards, true);
    } catch (const PluginFailure&) {
      return;  // Nobody asked about the second board.
    }
    if (again[1][0].steps > 4 * again[1][1].steps) {
      warn("seems to remember boards, so steps:{} counts only the look-up of an answer");
    } else if (again[0][1].steps != steps) {
      warn(
          "takes other steps for the same board, so steps:{} will change with the threads or from "
          "run to run; "
          "a clock, random numbers, or a loop over all of a buffer that earlier boards have grown "
          "can cause that");
    }
  }

  void warn(Pattern<1> fault) {
    if (!has_warned_.exchange(true))
      remarks_(warning("the plug-in {} {}", plugin_->name(), message(fault, plugin_->name())));
  }

  std::shared_ptr<const Plugin> plugin_;
  Remarks remarks_;
  std::atomic<std::uint64_t> batches_ = 0;
  std::atomic<std::uint64_t> boards_ = 0;
  std::atomic<bool> has_warned_ = false;
};

}  // namespace

Measure steps_of(const std::shared_ptr<const Plugin>& plugin, const Remarks& remarks) {
  Measure steps = as_measure(plugin, plugin->fingerprint());
  steps.name.insert(0, kStepsPrefix);
  steps.built_with = plugin->chosen().built_with;
  steps.of = [counter = std::make_shared<StepCounter>(plugin, remarks)](const Batch& batch) {
    return counter->count(batch);
  };
  return steps;
}

}  // namespace firenet
