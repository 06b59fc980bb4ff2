#include "space/pitfalls.hpp"

#include <set>

#include "space/operations.hpp"
#include "space/symmetry.hpp"

namespace firenet {
namespace {

// The trial takes some boards from each of some places in each part.
constexpr std::uint64_t kPlacesTried = 8;
constexpr std::uint64_t kRanksTried = 64;
constexpr std::size_t kBoardsTried = 8;
constexpr double kMostTrialSeconds = 2;

std::string name_of(const Board& board) {
  return board.shape().cells() <= 100 ? on_one_line(board)
                                      : "a board of " + to_string(board.shape());
}

// "1 for ../.X and 0 for ../X."
std::optional<std::string> difference_of_turns(const Measure& measure, const Board& board) {
  const Value value = measure.of_board(board);
  for (const Board& image : other_images(board)) {
    std::string other;
    try {
      other = to_string(measure.of_board(image));
    } catch (const CheckError&) {
      other = "fails";
    }
    if (other != to_string(value))
      return fmt::format("{} for {} and {} for {}", to_string(value), name_of(board), other,
                         name_of(image));
  }
  return std::nullopt;
}

std::optional<std::string> try_turns(const Measure& measure, const std::vector<Part>& parts,
                                     const Progress& progress) {
  const Stopwatch watch;
  for (const Part& part : parts) {
    require_takes(measure, part);
    const std::uint64_t step = std::max(kRanksTried, part.ranks / kPlacesTried);
    for (std::uint64_t first = 0; first < part.ranks; first += step) {
      const std::uint64_t ranks =
          std::min({kRanksTried, part.ranks - first, part.ranks_in_batch()});
      const Batch batch = stoppable_fill(part, {first, first + ranks}, progress);
      // All boards of a small part are tried.
      const std::size_t tried =
          step == kRanksTried ? batch.size() : std::min(batch.size(), kBoardsTried);
      for (std::size_t i = 0; i < tried && watch.seconds() < kMostTrialSeconds; ++i) {
        if (auto difference = difference_of_turns(measure, batch.board(i))) return difference;
      }
      if (watch.seconds() > kMostTrialSeconds) return std::nullopt;
    }
  }
  return std::nullopt;
}

}  // namespace

void warn_of_pitfalls(const Measure& measure, const Selection& selection,
                      const std::vector<Part>& parts, const Remarks& remarks,
                      const Progress& progress) {
  if (selection.family && measure.is_builtin("holes")) {
    remarks(
        warning("holes counts the cells that bullets pass over, and a family has none; what papers "
                "call the holes of a polyomino is the measure enclosures"));
  }
  if (!selection.unique) return;
  if (measure.depends_on_orientation) {
    remarks(warning("a quarter turn changes {}, and <unique> keeps only one turn of each board",
                    measure.name));
  }
  if (const auto difference =
          measure.fingerprint ? try_turns(measure, parts, progress) : std::nullopt) {
    remarks(warning(
        "a turn or reflection changes {}, which gives {}; <unique> keeps only one of the two, "
        "so leave that out, or make the measure the same for both",
        measure.name, *difference));
  }
}

void warn_of_conditions(const Selection& selection,
                        const std::function<std::vector<Part>(const Selection&)>& parts_without,
                        const Remarks& remarks, const Progress& progress) {
  Selection before = selection;
  before.where.clear();
  before.limit.reset();
  std::set<std::string> seen;
  for (const Condition& condition : conditions_of(selection)) {
    const Measure& measure = condition.measure();
    const bool is_tried = selection.unique && measure.fingerprint;
    if (seen.insert(measure.name).second)
      warn_of_pitfalls(measure, selection, is_tried ? parts_without(before) : std::vector<Part>(),
                       remarks, progress);
    before.where.push_back(condition.text());
  }
}

}  // namespace firenet
