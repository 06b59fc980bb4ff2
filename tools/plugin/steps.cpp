#include "plugin/steps.hpp"

#include <atomic>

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
    answer_batch(batch, std::span(answers), boards_ + boards.size());
    Numbers steps;
    for (std::size_t i = 0; i < boards.size(); ++i) {
      for (const CountedCall& call : counted[i]) {
        if (call.answer != answers[i]) blame(boards[i], call.answer);
      }
      steps.push_back(static_cast<std::int64_t>(counted[i][1].steps));
    }
    look_for_cache(counted);
    if (!boards.empty()) count_again(boards[0], counted[0][1].steps);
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

  // Tables and buffers make a few first calls long, and a cache most of them.
  void look_for_cache(const std::vector<CountedBoard>& counted) {
    const auto is_remembered = [](const CountedBoard& calls) {
      return calls[0].steps > 4 * calls[1].steps;
    };
    const std::uint64_t boards = boards_ += counted.size();
    const std::uint64_t remembered = remembered_ += std::ranges::count_if(counted, is_remembered);
    if (boards >= 4 && 10 * remembered > 9 * boards)
      warn("seems to remember boards, so steps:{} counts only the look-up of an answer");
  }

  // Each of the first batches, and then some.
  void count_again(const Board& board, std::uint64_t steps) {
    if (const std::uint64_t batch = batches_++; batch >= 32 && batch % 32 != 0) return;
    if (plugin_->count_steps({&board, 1})[0][1].steps != steps)
      warn(
          "takes other steps for the same board, as with a clock, random numbers or a cache, so "
          "steps:{} will differ from run to run");
  }

  void warn(Pattern<1> fault) {
    if (!has_warned_.exchange(true))
      remarks_(warning("the plug-in {} {}", plugin_->name(), message(fault, plugin_->name())));
  }

  std::shared_ptr<const Plugin> plugin_;
  Remarks remarks_;
  std::atomic<std::uint64_t> batches_ = 0;
  std::atomic<std::uint64_t> boards_ = 0;
  std::atomic<std::uint64_t> remembered_ = 0;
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
