#include "boards/measure/measure.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/system/message.hpp"
#include "base/text/numbers.hpp"
#include "base/text/options.hpp"
#include "boards/census/census.hpp"
#include "boards/measure/algorithms.hpp"
#include "core/cost.hpp"

namespace firenet {
namespace {

// The states of a row, times the cells of a board: a minute or so.
constexpr double kMostStateSteps = 0x1p32;

Values answers_of(const Batch& batch) {
  if (batch.workload().are_small()) {
    Bytes answers(batch.size());
    answer_batch(batch, std::span(answers));
    return answers;
  }
  std::vector<int> answers(batch.size());
  answer_batch(batch, std::span(answers));
  return Numbers(answers.begin(), answers.end());
}

Measure oriented(Measure measure) {
  measure.depends_on_orientation = true;
  return measure;
}

Measure bounded(Measure measure, int (*most)(Shape), int least = 0) {
  measure.most = most;
  measure.least = least;
  return measure;
}

int all_cells(Shape shape) { return shape.cells(); }
int most_row_segments(Shape shape) { return shape.rows() * ((shape.cols() + 1) / 2); }
int most_column_segments(Shape shape) { return shape.cols() * ((shape.rows() + 1) / 2); }
int only_one(Shape /*shape*/) { return 1; }

Measure yielding(Measure measure) {
  measure.yields_its_name = true;
  return measure;
}

Value sum_of(const Value& one, const Value& other) {
  return Value({one.number() + other.number()});
}

// Of polynomials, of which a number is one.
Value product_of(const Value& one, const Value& other) {
  constexpr std::size_t kMostTerms = 2000;  // The time grows with their cube.
  const std::vector<mpz_class> left = one.numbers();
  const std::vector<mpz_class> right = other.numbers();
  std::vector<mpz_class> product(left.size() + right.size() - 1);
  if (product.size() > kMostTerms)
    throw limit_error(
        "the rook polynomial of a wide board may have {} terms, and this one has more",
        with_commas(kMostTerms));
  for (std::size_t i = 0; i < left.size(); ++i) {
    for (std::size_t k = 0; k < right.size(); ++k) product[i + k] += left[i] * right[k];
  }
  return Value(product);
}

// The measure, which now takes a wide board one component at a time.
Measure by_components(Measure measure, Value (*join)(const Value&, const Value&),
                      std::string past_limits = "") {
  measure.join = join;
  measure.past_limits = std::move(past_limits);
  measure.of = [whole = measure](const Batch& batch) -> Values {
    if (batch.shape().narrow_side() <= kWidestTakenWhole &&
        whole.takes(batch.shape(), batch.shape().cells()))
      return whole.of(batch);
    std::vector<Value> values(batch.size(), whole.join == sum_of ? 0 : 1);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const Board board = batch.board(i);
      whole.require(board);
      for_each_component(board, [&](const Component& part) {
        values[i] = whole.join(values[i], value_at(whole.of(Batch(part.board)), 0));
      });
    }
    if (whole.kind != Measure::Kind::number) return values;
    Numbers numbers;
    for (const Value& value : values) numbers.push_back(value.number().get_si());
    return numbers;
  };
  return measure;
}

// Plug-ins that share the name of their file get their folders' names too.
const Measure& unless_ambiguous(const Measure& found, const std::vector<Measure>& own) {
  for (const Measure& other : own) {
    if (found.yields_its_name && other.name.ends_with('/' + found.name))
      throw input_error("several plug-ins are called {}; name one in full, such as {}", found.name,
                        other.name);
  }
  return found;
}

}  // namespace

const std::vector<Measure>& measures() {
  using enum Measure::Kind;
  static const std::vector<Measure> table = {
      oriented({"rows", "The rows of the board",
                [](const Batch& batch) { return Numbers(batch.size(), batch.shape().rows()); }}),
      oriented({"cols", "Its columns",
                [](const Batch& batch) { return Numbers(batch.size(), batch.shape().cols()); }}),
      yielding(
          {"narrow-side", "The smaller of those two",
           [](const Batch& batch) { return Numbers(batch.size(), batch.shape().narrow_side()); }}),
      yielding(
          {"long-side", "The larger",
           [](const Batch& batch) { return Numbers(batch.size(), batch.shape().long_side()); }}),
      bounded({"open", "Its open cells",
               [](const Batch& batch) { return count_cells(batch, Cell::open); }},
              all_cells),
      bounded(
          {"walls", "Its walls", [](const Batch& batch) { return count_cells(batch, Cell::wall); }},
          all_cells),
      bounded(
          {"holes", "Its holes", [](const Batch& batch) { return count_cells(batch, Cell::hole); }},
          all_cells),
      bounded({"answer", "The size of a largest placement", answers_of}, largest_answer),
      oriented(
          bounded({"row-segments", "The stretches of a row between walls that have an open cell",
                   of_each_board<count_row_segments>},
                  most_row_segments)),
      oriented(bounded(
          {"column-segments", "The same in the columns", of_each_board<count_column_segments>},
          most_column_segments)),
      bounded({"components", "The groups of open cells that shared segments join",
               of_each_board<count_components>},
              largest_answer),
      yielding({"blocks", "The 2x2 squares of open cells", of_each_board<count_blocks>}),
      yielding(
          bounded({"convex", "1 if the open cells are joined, with no gap in a row or a column",
                   of_each_board<is_convex>},
                  only_one)),
      yielding(
          bounded({"skew", "1 if convex, with two opposite corners open", of_each_board<is_skew>},
                  only_one)),
      yielding(bounded(
          {"stack", "1 if convex, with two neighbouring corners open", of_each_board<is_stack>},
          only_one)),
      yielding(
          bounded({"ferrers", "1 if convex, with three corners open", of_each_board<is_ferrers>},
                  only_one)),
      yielding({"enclosures", "The groups of walls that do not reach the border",
                of_each_board<count_enclosures>}),
      by_components(
          bounded({"guards",
                   "The fewest blockhouses that see every open cell: the domination number",
                   fewest_guards,
                   number,
                   {.narrow_side = 14},
                   3,
                   kFewOpenCells},
                  largest_answer),
          sum_of, "; examples/guards.py takes larger ones, by integer programming"),
      by_components({"complete-placements",
                     "The number of placements with a blockhouse in every segment",
                     count_complete_placements,
                     count,
                     {.narrow_side = 20},
                     2},
                    product_of),
      by_components(bounded({"best-placements",
                             "The number of largest placements",
                             count_best_placements,
                             count,
                             {.narrow_side = 20},
                             2},
                            nullptr, 1),
                    product_of),
      by_components({"rook-polynomial",
                     "The numbers of placements of 0, 1, 2... blockhouses",
                     rook_polynomials,
                     polynomial,
                     {.narrow_side = 20}},
                    product_of),
      {"switching-polynomial", "The same, where placements that switches join count as one",
       switching_polynomials, polynomial}};
  return table;
}

bool Measure::takes(Shape shape, int open) const {
  return open <= few_open ||
         (shape.narrow_side() <= limits.narrow_side && shape.cells() <= limits.cells &&
          shape.cells() <= kMostStateSteps / std::pow(states_per_column, shape.narrow_side()));
}

void Measure::require(Shape shape, int open, bool has_holes, std::string_view advice) const {
  if (has_holes && !limits.holes) throw limit_error("{} cannot take boards with holes", name);
  if (takes(shape, open)) return;
  const double longest =
      kMostStateSteps / std::pow(states_per_column, shape.narrow_side()) / shape.narrow_side();
  const bool is_too_long =
      shape.narrow_side() <= limits.narrow_side && shape.cells() <= limits.cells;
  throw limit_error("{} cannot take {}: it takes {}{}{}", name, to_string(shape),
                    is_too_long ? fmt::format("a long side up to {} at that width",
                                              with_commas(static_cast<std::uint64_t>(longest)))
                                : to_string(limits),
                    few_open < 0 ? "" : fmt::format(", or up to {} open cells", few_open), advice);
}

void Measure::require(const Board& board) const {
  const auto open_of = [](const Board& one) {
    return static_cast<int>(std::ranges::count(one.cells(), Cell::open));
  };
  if (join == nullptr || takes(board.shape(), open_of(board)))
    return require(board.shape(), open_of(board), board.has_holes(), "");
  const std::string advice = ", in each component of a board" + past_limits;
  for_each_component(board, [&](const Component& part) {
    require(part.board.shape(), open_of(part.board), false, advice);
  });
}

Value Measure::of_board(const Board& board) const {
  require(board);
  return value_at(of(Batch(board)), 0);
}

Field Measure::field_of(const Value& value) const {
  using enum Field::Type;
  return {kind == Kind::polynomial ? polynomial
          : kind == Kind::count    ? large
                                   : plain,
          to_string(value)};
}

std::string Measure::json_of(const Value& value) const {
  std::vector<std::string> numbers;
  for (const mpz_class& number : value.numbers()) numbers.push_back(number.get_str());
  if (kind == Kind::polynomial) return fmt::format(R"(["{}"])", fmt::join(numbers, R"(", ")"));
  return kind == Kind::count ? '"' + numbers[0] + '"' : numbers[0];
}

bool is_reserved_measure(std::string_view name) {
  return std::ranges::any_of(
      measures(), [&](const Measure& one) { return one.name == name && !one.yields_its_name; });
}

const Measure& find_measure(std::string_view name, const std::vector<Measure>& own) {
  std::vector<std::string> names;
  for (const std::vector<Measure>* list : {&own, &measures()}) {
    for (const Measure& measure : *list) {
      if (measure.name == name) return unless_ambiguous(measure, own);
      if (std::ranges::count(names, measure.name) == 0) names.push_back(measure.name);
    }
  }
  if (name.starts_with(kStepsPrefix)) {
    throw input_error(
        "{} counts the steps of a plug-in of that name; give its source, as in "
        "<measure_plugin='{}.c'>",
        name, name.substr(kStepsPrefix.size()));
  }
  throw input_error("there is no measure '{}'; choose from {}", name, fmt::join(names, ", "));
}

std::vector<std::string> measure_names(const std::vector<std::string>& lists,
                                       const std::vector<Measure>& own) {
  std::vector<std::string> own_names;
  for (const Measure& measure : own) own_names.push_back(measure.name);
  std::vector<std::string> names;
  for (const std::string& list : lists)
    std::ranges::copy(split_at_commas(list, own_names), std::back_inserter(names));
  return names;
}

// Only the call for boards can return a number that does not fit a byte.
Measure as_measure(const std::shared_ptr<const Solver>& solver, const Fingerprint& fingerprint) {
  const auto of = [solver](const Batch& batch) {
    std::vector<int> numbers(batch.size());
    solver->solve_boards(batch.boards(), numbers);
    return Numbers(numbers.begin(), numbers.end());
  };
  return {.name = solver->name(),
          .help = solver->description(),
          .of = of,
          .limits = solver->limits(),
          .fingerprint = fingerprint};
}

}  // namespace firenet
