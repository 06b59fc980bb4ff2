#include "cli/space_options.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <firenet/error.hpp>

#include "cli/terminal.hpp"
#include "formats/read/read_file.hpp"
#include "space/board_list.hpp"
#include "system/threads.hpp"
#include "text/numbers.hpp"

namespace firenet::cli {
namespace {

constexpr int kMostShapes = 1'000'000;
constexpr int kMostCells = kMaxSide * kMaxSide;

// "3" or "0-4". A dash at the start or after an e belongs to a number.
template <class Number, class Parse>
Typed<Interval<Number>> interval(Option option, Parse parse) {
  return {std::move(option), [=](const std::string& typed, const std::string& name) {
            std::size_t dash = typed.find('-', 1);
            if (dash != std::string::npos && typed[dash - 1] == 'e')
              dash = typed.find('-', dash + 1);
            return Interval<Number>{parse(typed.substr(0, dash), name),
                                    parse(typed.substr(dash + 1), name)};
          }};
}

const Option kSquares = flag("--squares", "Keep the square shapes");
const Option kWithHoles = flag("--with-holes", "Take the boards with holes too");
const auto kWalls =
    interval<int>({"--walls", "K|A-B", "Keep the boards with that many walls"},
                  [](const std::string& typed, const std::string& name) {
                    return static_cast<int>(parse_integer(typed, name, 0, kMostCells));
                  });
const auto kAnswer = integer({"--answer", "K", "Keep the boards with the answer K"}, 0, kMostCells);
const Option kUnique = flag("--unique", "Keep the first board of each symmetry class");
const auto kLimit = integer({"--limit", "N", "Keep the first N boards"}, 1, kSpaceLimit - 1);
const auto kSample =
    integer({"--sample", "N", "Draw N random boards of each shape"}, 1, kSpaceLimit - 1);
const auto kSeed = integer({"--seed", "S", "The seed of the sample (default: 0)"}, 0, UINT64_MAX);
const auto kDensity = interval<double>(
    {"--density", "P|A-B", "The sample's probability of a wall, or a range of them"},
    [](const std::string& typed, const std::string& name) {
      return parse_decimal(typed, name, 0, 1);
    });
const auto kHoleDensity = decimal(
    {"--hole-density", "P", "The sample's probability of a hole where there is no wall"}, 0, 1);

const auto kOpen = text({"--open", "CHARS", "The symbols of open cells (default: .)"});
const auto kWall = text({"--wall", "CHARS", "The symbols of walls (default: Xx#)"});
const auto kHole = text({"--hole", "CHARS", "The symbols of holes, which bullets pass over"});

bool is_square(Shape shape) { return shape.rows() == shape.cols(); }

// fire-net, unless it is named, also takes rectangles, with "rows cols" as their size.
bool needs_squares(const Arguments& arguments) {
  return arguments.has(kProblem) && arguments.get(kProblem).value()->is_square;
}

Space read_inputs(const Arguments& arguments) {
  Options others = space_options();
  std::erase_if(others,
                [](const Option* option) { return option == &kInput || option == &kLimit; });
  arguments.exclude(kInput, others);
  const Symbols symbols(problem_of(arguments).symbols);
  const std::optional<std::uint64_t> limit = arguments.get(kLimit);
  BoardList list(limit);
  for (const std::string& path : arguments.texts(kInput)) {
    if (list.is_full()) break;
    const auto add = [&](const Board& board) {
      list.add(board);
      return !list.is_full();
    };
    if (read_joined_boards(path, symbols, remark, add) == 0) {
      throw InputError(fmt::format("{} holds no board", path));
    }
  }
  return std::move(list).to_space();
}

}  // namespace

const Options& space_options() {
  static const Options options = {&kShape,   &kUpTo,        &kSquares, &kWithHoles, &kWalls,
                                  &kAnswer,  &kUnique,      &kLimit,   &kSample,    &kSeed,
                                  &kDensity, &kHoleDensity, &kInput};
  return options;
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
  if (shape.cells() > kMostShapes) {
    throw LimitError(fmt::format("--up-to takes at most {} shapes, and {} fit in {}",
                                 with_commas(kMostShapes), with_commas(shape.cells()),
                                 to_string(shape)));
  }
  return shapes_up_to(shape);
}

std::vector<Shape> shapes_of(const Arguments& arguments, const SpaceDefaults& defaults) {
  const std::optional<Shape> shape = arguments.get(kShape);
  if (!shape && defaults.shapes.empty())
    throw InputError("SHAPE is missing: give one, such as 4, or --input FILE");
  std::vector<Shape> shapes = shape ? shapes_of(arguments, *shape) : defaults.shapes;
  const bool is_implied = defaults.up_to_squares && shapes.size() > 1;
  if (arguments.has(kSquares) || is_implied || needs_squares(arguments)) {
    const Shape last = shapes.back();
    std::erase_if(shapes, [](Shape one) { return !is_square(one); });
    if (shapes.empty()) {
      throw InputError(
          fmt::format("{} is not square; give one side, or add --up-to", to_string(last)));
    }
  }
  return shapes;
}

Selection selection_of(const Arguments& arguments, const SpaceDefaults& defaults) {
  arguments.require(kSeed, kSample);
  Selection selection{.with_holes = arguments.has(kWithHoles),
                      .walls = arguments.get(kWalls),
                      .answer = arguments.get(kAnswer),
                      .unique = arguments.has(kUnique),
                      .density = arguments.get(kDensity),
                      .hole_density = arguments.get(kHoleDensity),
                      .limit = arguments.get(kLimit)};
  if (const auto size = arguments.get(kSample)) {
    selection.sample = {*size, arguments.get(kSeed).value_or(0)};
    if (!selection.density && !selection.walls && !selection.answer)
      selection.density = defaults.density;
  }
  return selection;
}

Space space_of(const Arguments& arguments, const SpaceDefaults& defaults) {
  if (arguments.has(kInput)) return read_inputs(arguments);
  const std::vector<Shape> shapes = shapes_of(arguments, defaults);
  const Selection selection = selection_of(arguments, defaults);
  if (!selection.answer) return Space(shapes, selection);
  // The boards with an answer are counted first, in parallel.
  return with_threads(arguments.takes(kThreads) ? threads_of(arguments) : 0,
                      [&] { return Space(shapes, selection); });
}

ProblemWriter writer_of(const Arguments& arguments, const Space& space) {
  ProblemWriter writer(problem_of(arguments));
  for (const Part& part : space.contents().parts) {
    if (part.source->traits().has_holes) writer.require_holes();
    if (needs_squares(arguments) && !is_square(part.shape())) {
      throw InputError(
          fmt::format("the boards of {} are square, and {} is not; leave out --problem",
                      writer.problem().name, to_string(part.shape())));
    }
  }
  return writer;
}

}  // namespace firenet::cli
