#include "engine/job/code_check.hpp"

#include "base/system/checksum.hpp"
#include "boards/space/condition.hpp"
#include "boards/space/operations.hpp"
#include "boards/space/random.hpp"

namespace firenet {
namespace {

// Stored checks depend on which boards these give, so they can never change.
constexpr std::size_t kMostPartsTried = 32;
constexpr std::uint64_t kBoardsTried = 256;
constexpr std::uint64_t kCellsTried = 1 << 16;
constexpr std::uint64_t kRanksForABoard = 16;  // A filter may drop most of them.

// A checkpoint that has visited no more is checked on all its boards.
constexpr double kFewRanks = 1 << 16;
constexpr double kFewCells = 1 << 22;

using CheckedBatches = decltype(VisitedBoards::batches);

// Some boards from these ranks of each part. They depend on nothing else.
CheckedBatches sample_of(const Space& space, const std::function<Range(std::size_t part)>& ranks_of,
                         const Progress& progress) {
  const std::vector<Part>& parts = parts_of(space);
  const std::size_t tried = std::min(parts.size(), kMostPartsTried);
  CheckedBatches batches;
  for (std::size_t k = 1; k <= tried; ++k) {
    const std::size_t number = k * parts.size() / tried - 1;
    const Part& part = parts[number];
    const Range ranks = ranks_of(number);
    const std::uint64_t wanted = std::max<std::uint64_t>(
        std::min(kBoardsTried, kCellsTried / part.shape.cells()) / tried, 1);
    Batch boards;
    boards.reset({part.shape, part.has_holes}, {0, 0});
    Batch one;
    for (std::uint64_t i = 0;
         i < std::min(ranks.size(), wanted * kRanksForABoard) && boards.size() < wanted; ++i) {
      progress.check();
      const std::uint64_t rank =
          ranks.begin + (ranks.size() <= wanted ? i : random_word(number, i) % ranks.size());
      part.fill({rank, rank + 1}, one);
      if (one.size() > 0) boards.push_back(one.board(0));
    }
    if (boards.size() > 0) batches.emplace_back(number, std::move(boards));
  }
  return batches;
}

// The boards that the filters keep show the behaviour of those.
std::map<std::string, std::string> behaviour_of(const Space& space,
                                                const std::vector<Measure>& code,
                                                const Progress& progress) {
  const auto all_ranks = [&](std::size_t part) { return Range{0, parts_of(space)[part].ranks}; };
  const CheckedBatches batches = sample_of(space, all_ranks, progress);
  std::map<std::string, Checksum> checksums;
  for (const Measure& filter : own_measures_of(scope_of(space).selection)) {
    Checksum& checksum = checksums[filter.name];
    for (const auto& [part, batch] : batches) {
      for (const Board& board : batch.boards()) checksum.add(on_one_line(board) + ' ');
    }
  }
  for (const Measure& measure : code) {
    Checksum& checksum = checksums[measure.name];
    for (const auto& [part, batch] : batches) {
      progress.check();
      const Values values = measure.of(batch);
      for (std::size_t i = 0; i < batch.size(); ++i)
        checksum.add(to_string(value_at(values, i)) + ' ');
    }
  }
  std::map<std::string, std::string> checks;
  for (const auto& [name, checksum] : checksums) checks[kBehaviourOf + name] = checksum.text();
  return checks;
}

// The checksum in the scope seeds each board's hash with its width, which can cancel against a
// cell.
std::string checksum_of_boards(const Space& space) {
  Checksum checksum;
  visit_boards(space, {0, space.size()},
               [&](const Board& board, const Part&) { checksum.add(on_one_line(board) + ' '); });
  return checksum.text();
}

}  // namespace

void add_code_checks(Job& job, const Space& space, const std::vector<Measure>& code,
                     const JobOptions& options, const Progress& progress) {
  if (!options.shard && !options.checkpoint) return;
  if (!scope_of(space).input.empty()) job.checks["input"] = checksum_of_boards(space);
  if (job.users_code().empty()) return;
  try {
    job.checks.merge(behaviour_of(space, code, progress));
  } catch (const CheckError&) {
    // The job will get to that board by itself, and keep what it has found until then. But if the
    // code got through these boards before, it has changed.
    const auto* saved = options.checkpoint ? &options.checkpoint->saved() : nullptr;
    if (saved != nullptr && *saved && !lacks_code_checks((*saved)->job())) throw;
  }
  for (const auto& [name, fingerprint] : job.users_code()) {
    job.origins[name] = fingerprint.origin;
    if (!fingerprint.surroundings) continue;
    for (const auto& [what, checksum] : fingerprint.surroundings())
      job.checks[fmt::format("{} of {}", what, name)] = checksum;
  }
}

bool lacks_code_checks(const Job& saved) {
  return std::ranges::any_of(saved.users_code(),
                             [&](const auto& code) { return !saved.has_behaviour_of(code.first); });
}

VisitedBoards visited_boards(const Job& saved, const Space& space, const Checkpoint& checkpoint,
                             const Progress& progress) {
  const std::vector<Part>& parts = parts_of(space);
  const auto visited = [&](std::size_t part) {
    const std::uint64_t begin = saved.range_of(part).begin;
    return Range{begin, begin + saved.visited[part].ranks};
  };
  double cells = 0;
  for (std::size_t i = 0; i < parts.size(); ++i)
    cells += static_cast<double>(visited(i).size()) * parts[i].shape.cells();
  if (static_cast<double>(saved.ranks_done()) > kFewRanks || cells > kFewCells)
    return {sample_of(space, visited, progress), false};

  CheckedBatches batches;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    std::uint64_t boards = 0;
    const std::uint64_t step = parts[i].ranks_in_batch();
    for (auto [begin, end] = visited(i); begin < end; begin += step) {
      Batch batch = stoppable_fill(parts[i], {begin, std::min(end, begin + step)}, progress);
      boards += batch.size();
      if (batch.size() > 0) batches.emplace_back(i, std::move(batch));
    }
    if (boards != saved.visited[i].boards) refuse_changed(checkpoint, "a filter");
  }
  return {batches, true};
}

void refuse_changed(const Checkpoint& checkpoint, const std::string& name) {
  checkpoint.refuse(message("the {}{} has changed", kBehaviourOf, name));
}

}  // namespace firenet
