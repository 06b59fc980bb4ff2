#include <algorithm>
#include <cmath>

#include "commands/search/exact.hpp"
#include "commands/search/moves.hpp"
#include "commands/search/search.hpp"

namespace firenet {
namespace {

const auto kLargest =
    text({"--max", "M", "Seek the largest value of this measure", Role::measures});
const auto kSmallest = text({"--min", "M", "Seek the smallest", Role::measures});
const auto kTries = integer(
    {"--tries", "N", "Try N boards of each size (default: 20,000, or more if they are quick)"}, 1,
    kSpaceLimit - 1);
const Option kExact =
    flag("--exact", "Prove the result, for --family permutations --max complete-placements");

// A proof finds the best grid by itself, and only starts from what the tries found.
constexpr std::uint64_t kTriesBeforeProof = 100;

// The sample that gives the first boards. An answer is a condition like any other here.
SpaceRequest as_sample(const SearchRequest& request) {
  SpaceRequest space = request.space;
  for (const char* name : {"unique", "limit"}) {
    if (space.has(name))
      throw input_error("a search does not combine with {}; leave it out", Mention{name});
  }
  if (space.has("input") || space.boards) {
    throw input_error("a search leaves any list of boards; {}",
                      Message::if_offered(message("<from=FILE> starts from those of a file"),
                                          "give the boards as its start"));
  }
  if (space.has("family") && space.options["family"].back() != "permutations") {
    throw input_error(
        "a small change takes a board out of <family='{}'>, so a search takes all boards of a "
        "shape, or <family='permutations'>",
        space.options["family"].back());
  }
  if (const auto answer = space.options.extract("answer"))
    space.options["where"].push_back("answer=" + answer.mapped().back());
  if (space.has("family") && space.has("walls"))
    throw input_error("all permutation grids of a side have as many walls; leave out <walls>");
  space.options.try_emplace("sample", std::vector<std::string>{"1"});
  space.defaults.density = {0, 1};
  if (space.sizes.empty()) {
    for (const Board& board : request.from) space.sizes.push_back(board.shape());
    if (space.sizes.empty()) throw input_error("SIZE is missing: give one, such as 9");
  }
  return space;
}

// The work of a built-in measure can be foreseen, and that of a user's cannot.
std::uint64_t usual_tries(const Measure& measure, const Selection& selection, Shape shape) {
  std::vector<Measure> used = {measure};
  for (const Condition& condition : conditions_of(selection)) used.push_back(condition.measure());
  double work = 0;
  for (const Measure& one : used) {
    if (one.fingerprint) return 20'000;
    work += shape.cells() * (100 + std::pow(one.states_per_column, shape.narrow_side()) / 8);
  }
  const double tries = std::clamp(6e10 / work, 2e4, 2e6);
  const double unit = std::pow(10, std::floor(std::log10(tries)));
  return static_cast<std::uint64_t>(std::floor(tries / unit) * unit);
}

// Why a board is not in the space, or nothing.
std::optional<Message> fault_of_start(const Board& board, const SpacePlan& space,
                                      const Selection& kept) {
  if (std::ranges::count(space.sizes, board.shape()) == 0)
    return "it is " + to_string(board.shape());
  if (board.has_holes() && !kept.with_holes)
    return message("it has holes, which need <with_holes>");
  if (kept.family && !is_permutation_grid(board)) return "it is no permutation grid";
  std::vector<Condition> conditions = conditions_of(kept);
  if (kept.walls) conditions.emplace(conditions.begin(), "walls", *kept.walls);
  for (const Condition& condition : conditions) {
    const mpz_class value = condition.measure().of_board(board).number();
    if (!condition.holds(value))
      return fmt::format("it has {}={}", condition.measure().name, value.get_str());
  }
  return std::nullopt;
}

}  // namespace

Options search_options() { return {&kLargest, &kSmallest, &kTries, &kExact}; }

SearchPlan plan_search(const SearchRequest& request, const Context& context) {
  const Arguments& arguments = request.arguments;
  const bool seeks_max = arguments.has(kLargest);
  if (seeks_max == arguments.has(kSmallest))
    throw input_error("a search takes one of <max=M> and <min=M>");
  const Measure& measure = find_measure(arguments.get(seeks_max ? kLargest : kSmallest).value(),
                                        request.space.own_measures);
  if (measure.kind == Measure::Kind::polynomial)
    throw input_error("polynomials have no largest or smallest; take a measure that is one number");

  if (measure.name == "proved")
    throw input_error("a search has its own proved; rename your measure of that name");

  const SpacePlan space = plan_space(as_sample(request), context);
  const Selection& sample = space.selection;
  require_meaningful(measure, sample);
  SearchPlan plan{measure,
                  seeks_max,
                  {.with_holes = sample.with_holes || sample.hole_density,
                   .walls = sample.walls,
                   .family = sample.family,
                   .where = sample.where,
                   .own_measures = sample.own_measures},
                  sample.sample.value().seed,
                  request.space.has("sample") ? std::optional(sample.sample->size) : std::nullopt,
                  arguments.has(kExact),
                  {}};
  const bool has_proof = seeks_max && measure.is_builtin("complete-placements") && sample.family &&
                         sample.where.empty();
  if (plan.is_exact && !has_proof) {
    throw input_error(
        "<exact> proves only <max='complete-placements'> of <family='permutations'>, with no "
        "condition; for any other question, {} visits every board",
        Mention{seeks_max ? "max" : "min", {measure.name}, true, "survey"});
  }
  for (std::size_t i = 0; i < request.from.size(); ++i) {
    if (const auto fault = fault_of_start(request.from[i], space, plan.selection))
      throw input_error("board {} of those to start from is not in the space: {}", i + 1, *fault);
  }
  Selection unfiltered = sample;
  unfiltered.where.clear();
  for (const Shape size : space.sizes) {
    if (plan.is_exact) require_exact_side(size.rows());
    const Space drawn = select({size}, unfiltered, context);
    if (drawn.size() == 0)
      throw input_error("there is no board of {}{} to search", to_string(size),
                        Scope{plan.selection}.qualifiers());
    SizeSearch& search = plan.sizes.emplace_back(SizeSearch{
        parts_of(drawn)[0],
        {},
        arguments.get(kTries).value_or(
            plan.is_exact ? kTriesBeforeProof : usual_tries(measure, plan.selection, size))});
    search.drawn.most_open = std::min(search.drawn.most_open, most_open_of(plan.selection));
    Part all = search.drawn;
    all.is_exhaustive = true;  // A search may come to any board.
    require_takes(measure, all);
    for (const Condition& condition : conditions_of(plan.selection))
      require_takes(condition.measure(), all);
    std::ranges::copy_if(request.from, std::back_inserter(search.from),
                         [&](const Board& board) { return board.shape() == size; });
  }
  return plan;
}

}  // namespace firenet
