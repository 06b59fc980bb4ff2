#include "boards/space/turns.hpp"

#include "base/system/message.hpp"

namespace firenet {
namespace {

bool is_side(const Measure& measure) {
  return measure.is_builtin("rows") || measure.is_builtin("cols");
}

Message value_in_words(const Value& value, const Board& board) {
  constexpr int kMostCellsShown = 400;
  return message("{} for {}", to_string(value),
                 board.shape().cells() <= kMostCellsShown
                     ? on_one_line(board)
                     : "a board of " + to_string(board.shape()));
}

Message way_out(const Measure& measure) {
  if (is_side(measure)) return "take narrow-side or long-side, which no turn changes";
  if (!measure.fingerprint || !measure.built_with.empty())
    return "take a measure that no turn changes";
  return "make the measure the same for both";
}

// Turns of the boards of a batch that have one shape, and the board that each is a turn of.
struct TurnedBoards {
  Batch batch;
  std::vector<std::size_t> origins = {};
};

void require_same_on_turns(const Measure& measure, const Part::Turns& turns, const Batch& batch,
                           const Values& values) {
  const Shape shape = batch.shape();
  std::array<TurnedBoards, 2> by_shape;
  by_shape[0].batch.reset({shape, batch.workload().has_holes}, {0, 0});
  by_shape[1].batch.reset({Shape(shape.cols(), shape.rows()), batch.workload().has_holes}, {0, 0});
  Board spare(shape);
  for (std::size_t i = 0; i < batch.size(); ++i) {
    for (const Board& turn : turns.of(batch.board(i, spare))) {
      TurnedBoards& turned = by_shape[turn.shape() == shape ? 0 : 1];
      turned.batch.push_back(turn);
      turned.origins.push_back(i);
    }
  }
  for (const auto& [turned, origins] : by_shape) {
    if (origins.empty()) continue;
    const Values others = measure.of(turned);
    for (std::size_t k = 0; k < origins.size(); ++k) {
      const Value own = value_at(values, origins[k]);
      if (value_at(others, k) == own) continue;
      throw input_error(
          "a turn or reflection changes {}, which is {} and {}, and <unique> keeps only one of the "
          "two; {}, or leave out <unique>",
          measure.name, value_in_words(own, batch.board(origins[k])),
          value_in_words(value_at(others, k), turned.board(k)), way_out(measure));
    }
  }
}

}  // namespace

bool is_asked_for_turns(const Measure& measure, const Part& part) {
  if (!part.turns.of) return false;
  if (measure.fingerprint) return !part.turns.are_assumed_equal;
  if (is_side(measure) && part.shape.rows() == part.shape.cols()) return false;
  return measure.depends_on_orientation && part.turns.has_quarter_turns;
}

Measure checked_on_turns(const Measure& measure, const Part& part) {
  if (!is_asked_for_turns(measure, part)) return measure;
  Measure checked = measure;
  checked.of = [measure, turns = part.turns](const Batch& batch) {
    Values values = measure.of(batch);
    require_same_on_turns(measure, turns, batch, values);
    return values;
  };
  return checked;
}

}  // namespace firenet
