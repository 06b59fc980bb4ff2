#include "cli/space_options.hpp"

#include <algorithm>

#include <firenet/error.hpp>

#include "cli/terminal.hpp"
#include "formats/read/read_file.hpp"
#include "space/board_list.hpp"
#include "space/condition.hpp"
#include "space/families.hpp"
#include "space/filters.hpp"
#include "text/numbers.hpp"

namespace firenet::cli {
namespace {

const Option kSquares = flag("--squares", "Keep the square shapes");
const auto kSample =
    integer({"--sample", "N", "Draw N random boards of each size"}, 1, kSpaceLimit - 1);
const auto kSeed = integer({"--seed", "S", "The seed of the sample (default: 0)"}, 0, UINT64_MAX);

// An option for each filter, in their order.
const std::vector<Option>& filter_options() {
  static const std::vector<Option> options = [] {
    std::vector<Option> all;
    for (const Filter& filter : filters())
      all.push_back(
          {as_flag({filter.name}), filter.value, filter.help, Role::value, filter.repeats});
    return all;
  }();
  return options;
}

const auto kOpen = text({"--open", "CHARS", "The symbols of open cells (default: .)"});
const auto kWall = text({"--wall", "CHARS", "The symbols of walls (default: Xx#)"});
const auto kHole = text({"--hole", "CHARS", "The symbols of holes, which bullets pass over"});

bool is_square(Shape shape) { return shape.rows() == shape.cols(); }

// fire-net, unless it is named, also takes rectangles, with "rows cols" as their size.
bool needs_squares(const Arguments& arguments) {
  return arguments.has(kProblem) && arguments.get(kProblem).value()->is_square;
}

// Those of SIZE, by rows and then by columns.
std::vector<Shape> listed_shapes(const Arguments& arguments) {
  std::vector<Shape> shapes;
  for (const std::string& size : split_at_commas(arguments.get(kSizes).value())) {
    std::ranges::copy(shapes_of(arguments, parse_shape(size)), std::back_inserter(shapes));
    std::ranges::sort(shapes, {},
                      [](Shape shape) { return std::pair(shape.rows(), shape.cols()); });
    shapes.erase(std::unique(shapes.begin(), shapes.end()), shapes.end());
  }
  return shapes;
}

Space read_inputs(const Arguments& arguments) {
  Options others = space_options();
  std::erase_if(others, [](const Option* option) {
    return option == &kInput || option->name == "--limit" || option->name == "--where";
  });
  arguments.exclude(kInput, others);
  const Symbols symbols(problem_of(arguments).symbols);
  BoardList list(selection_of(arguments));
  for (const std::string& path : arguments.texts(kInput)) {
    if (list.is_full()) break;
    const auto add = [&](const Board& board) {
      list.add(board);
      return !list.is_full();
    };
    if (read_joined_boards(path, symbols, remark, add) == 0)
      throw input_error("{} holds no board", path);
  }
  return std::move(list).to_space();
}

}  // namespace

Options space_options() {
  Options options = {&kSizes, &kUpTo, &kSquares, &kSample, &kSeed};
  for (const Option& option : filter_options()) options.push_back(&option);
  return options + Options{&kInput};
}

const Option& space_option(std::string_view name) {
  const Options all = space_options();
  return **std::ranges::find(all, name, &Option::name);
}

const Options& problem_options() {
  static const Options options = {&kProblem, &kOpen, &kWall, &kHole};
  return options;
}

Problem problem_of(const Arguments& arguments) {
  Problem problem = *arguments.get(kProblem).value_or(problems().data());
  if (arguments.has(kOpen)) problem.symbols.open = arguments.get(kOpen);
  if (arguments.has(kWall)) problem.symbols.wall = arguments.get(kWall);
  if (arguments.has(kHole)) problem.symbols.hole = arguments.get(kHole);
  return problem;
}

bool has_space(const Arguments& arguments) {
  return std::ranges::any_of(space_options(),
                             [&](const Option* option) { return arguments.has(*option); });
}

std::vector<Shape> shapes_of(const Arguments& arguments, Shape shape) {
  if (!arguments.has(kUpTo)) return {shape};
  return shapes_up_to(shape);
}

std::vector<Shape> shapes_of(const Arguments& arguments, const SpaceDefaults& defaults) {
  if (!arguments.has(kSizes) && defaults.shapes.empty())
    throw InputError("SIZE is missing: give one, such as 4, or --input FILE");
  std::vector<Shape> shapes = arguments.has(kSizes) ? listed_shapes(arguments) : defaults.shapes;
  const Family* family = family_of(selection_of(arguments));
  if (family != nullptr && family->size == Family::Size::cells && arguments.has(kSquares))
    throw InputError("--squares does not combine with --family " + family->name);
  const bool wants_squares = arguments.has(kSquares) || needs_squares(arguments);
  const bool are_typed = arguments.has(kSizes) && !arguments.has(kUpTo);
  if (are_typed && needs_squares(arguments)) {
    // Otherwise a verdict would leave out a shape that the user has named.
    if (const auto other = std::ranges::find_if_not(shapes, is_square); other != shapes.end())
      shapes = {*other};
  }
  const bool is_implied =
      !are_typed &&
      (defaults.up_to_squares || (family != nullptr && family->size != Family::Size::shape));
  if (wants_squares || (is_implied && shapes.size() > 1)) {
    const Shape last = shapes.back();
    std::erase_if(shapes, [](Shape one) { return !is_square(one); });
    if (shapes.empty())
      throw input_error("{} is not square; give one side, or add --up-to", to_string(last));
  }
  return shapes;
}

Selection selection_of(const Arguments& arguments, const SpaceDefaults& defaults) {
  arguments.require(kSeed, kSample);
  Selection selection;
  for (std::size_t i = 0; i < filters().size(); ++i) {
    for (const std::string& text : arguments.texts(filter_options()[i]))
      filters()[i].parse(selection, text);
  }
  if (const auto size = arguments.get(kSample)) {
    selection.sample = {*size, arguments.get(kSeed).value_or(0)};
    if (!selection.density && !selection.walls && !selection.answer && !selection.family)
      selection.density = defaults.density;
  }
  return selection;
}

Space space_of(const Arguments& arguments, const SpaceDefaults& defaults) {
  if (arguments.has(kInput)) return read_inputs(arguments);
  const std::vector<Shape> shapes = shapes_of(arguments, defaults);
  warn_of_turns(selection_of(arguments), {}, remark);
  return select(shapes, selection_of(arguments, defaults),
                arguments.takes(kThreads) ? threads_of(arguments) : 0, progress_bar());
}

void require_legal_shape(const Arguments& arguments, Shape shape) {
  if (!needs_squares(arguments) || is_square(shape)) return;
  throw input_error("the boards of {} are square, and {} is not; leave out --problem",
                    problem_of(arguments).name, to_string(shape));
}

ProblemWriter writer_of(const Arguments& arguments, const Space& space) {
  ProblemWriter writer(problem_of(arguments));
  for (const Part& part : parts_of(space)) {
    if (part.has_holes) writer.require_holes();
    require_legal_shape(arguments, part.shape);
  }
  return writer;
}

}  // namespace firenet::cli
