// A plug-in gives all boards to its fastest function. This checks its others.
#include <algorithm>
#include <set>

#include "boards/space/random.hpp"
#include "engine/plugin/plugin.hpp"

namespace firenet {
namespace {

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

}  // namespace firenet
