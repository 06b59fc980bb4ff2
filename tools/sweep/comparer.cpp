#include "sweep/comparer.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include <firenet/certificate.hpp>

#include "plugin/plugin.hpp"
#include "space/random.hpp"
#include "sweep/histogram.hpp"
#include "system/progress.hpp"

namespace firenet {
namespace {

int answer_given(std::uint8_t stored, const Solver& solver, const Board& board) {
  return full_answer(stored, solver, board);
}
int answer_given(int stored, const Solver& /*solver*/, const Board& /*board*/) { return stored; }

// The places in a batch of about that share of the layouts. Runs are chosen in blocks, since a hash
// of each index could take longer than its answer.
std::vector<std::size_t> spots_in(const Batch& batch, double share) {
  const std::size_t block = batch.workload().is_run() && batch.workload().are_layouts() ? 64 : 1;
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

Comparer::Comparer(const Part& part, std::vector<const Solver*> solvers, std::uint64_t spot_checks,
                   std::uint64_t boards)
    : solvers_(std::move(solvers)),
      spot_share_(static_cast<double>(spot_checks) /
                  std::min(static_cast<double>(std::min(part.ranks, boards)),
                           std::exp2(part.shape.cells()))),
      wrong_(solvers_.size()),
      result_(empty_result(part.shape, solvers_)),
      bytes_(solvers_.size()),
      ints_(solvers_.size()) {}

void Comparer::check(const Batch& batch) {
  const auto all_agree = [](const auto& answers, std::size_t end) {
    return std::all_of(answers.begin() + 1, answers.begin() + end,
                       [&](const auto& other) { return other == answers[0]; });
  };
  if (!batch.workload().are_small()) {
    solve(batch, ints_);
    if (!all_agree(ints_, ints_.size())) settle_disputes(batch, ints_);
    for (const int answer : ints_[0]) ++result_.answers[answer];
  } else {
    // The last solver is compared in the pass that counts.
    solve(batch, bytes_);
    if (!all_agree(bytes_, std::max<std::size_t>(bytes_.size() - 1, 1)) ||
        !count_if_equal(bytes_[0], bytes_.back(), histogram_)) {
      settle_disputes(batch, bytes_);
      count_if_equal(bytes_[0], bytes_[0], histogram_);
    }
  }
  for (std::size_t s = 0; s < solvers_.size(); ++s) check_other_functions(s, batch);
  result_.boards += batch.size();
}

ShapeResult Comparer::take_result() {
  for (int answer = 0; const std::uint64_t layouts : std::exchange(histogram_, {})) {
    if (layouts != 0) result_.answers[answer] = layouts;
    ++answer;
  }
  return std::exchange(result_, empty_result(result_.shape, solvers_));
}

template <class Answer>
void Comparer::solve(const Batch& batch, std::vector<Answers<Answer>>& answers) {
  for (std::size_t s = 0; s < solvers_.size(); ++s) {
    answers[s].resize(batch.size());
    wrong_[s].clear();
    const Stopwatch watch;
    batch.solve(*solvers_[s], std::span(answers[s]));
    result_.solvers[s].seconds += watch.seconds();
    result_.solvers[s].boards += batch.size();
  }
}

// Blames each solver that differs from the certificate, and leaves the right answers in answers[0].
template <class Answer>
void Comparer::settle_disputes(const Batch& batch, std::vector<Answers<Answer>>& answers) {
  for (std::size_t i = 0; i < batch.size(); ++i) {
    const auto agrees = [&](const Answers<Answer>& other) { return other[i] == answers[0][i]; };
    if (std::ranges::all_of(answers, agrees)) continue;
    const Board board = batch.board(i);
    const int expected = certify(board).answer();
    for (std::size_t s = 0; s < solvers_.size(); ++s) {
      if (answers[s][i] == expected) continue;
      wrong_[s].push_back(i);
      blame(s, board, expected, [&] { return answer_given(answers[s][i], *solvers_[s], board); });
    }
    answers[0][i] = static_cast<Answer>(expected);
  }
}

void Comparer::blame(std::size_t solver, const Board& board, int expected,
                     const std::function<int()>& actual) {
  SolverResult& wrong = result_.solvers[solver];
  ++wrong.mismatches;
  if (is_among_smallest(wrong.counterexamples, board))
    keep_if_small(wrong.counterexamples, {board, expected, actual()});
}

// A board that several functions get wrong is one mismatch of their plug-in.
void Comparer::check_other_functions(std::size_t solver, const Batch& batch) {
  const auto* plugin = dynamic_cast<const Plugin*>(solvers_[solver]);
  if (plugin == nullptr || plugin->functions().size() == 1) return;
  std::vector<std::size_t> places;
  if (batch.shape().cells() <= kMaxLayoutCells) places = spots_in(batch, spot_share_);
  std::set<std::size_t> blamed(wrong_[solver].begin(), wrong_[solver].end());
  for (const Function function : plugin->functions()) {
    FunctionResult& found = result_.solvers[solver].functions[name_of(function)];
    const bool has_had_all = function == plugin->function_for(input_for(batch.workload()));
    found.boards += has_had_all ? batch.size() : places.size();
    if (has_had_all) found.mismatches += wrong_[solver].size();
    // A batch is mostly a whole number of vectors, in rising order. These calls are not.
    std::vector<std::size_t> asked = places;
    if (has_had_all) {
      std::erase_if(asked, [&](std::size_t i) { return blamed.contains(i); });
      asked.resize(std::min<std::size_t>(asked.size(), 3));
    }
    if (function == Function::each) std::ranges::reverse(asked);
    std::vector<std::uint64_t> indices;
    for (const std::size_t i : asked) indices.push_back(batch.layout_index(i).value());
    std::vector<std::uint8_t> answers(asked.size());
    plugin->solve_by(function, batch.shape(), indices, answers);
    for (std::size_t k = 0; k < asked.size(); ++k) {
      const int expected = bytes_[0][asked[k]];
      if (answers[k] == expected) continue;
      ++found.mismatches;
      if (!blamed.insert(asked[k]).second) continue;
      const Board board = batch.board(asked[k]);
      blame(solver, board, expected, [&] { return answer_given(answers[k], *plugin, board); });
    }
  }
}

}  // namespace firenet
