#include "boards/census/census.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include <fmt/format.h>

#include "base/system/machine.hpp"
#include "base/system/message.hpp"
#include "base/system/threads.hpp"
#include "base/text/numbers.hpp"
#include "boards/census/count.hpp"

namespace firenet {
namespace {

const auto kCounted =
    text({"--measure", "M", "Count by answer, which is the default, or by guards"});
const Option kUpTo = flag("--up-to", "Take every size that fits in the one given");
const Option kByWalls = flag("--by-walls", "Count by walls and answer, up to a narrow side of 9");
const Option kCountHoles =
    flag("--with-holes", "Count the boards with holes too, up to a narrow side of 7");
const auto kNoWalls =
    text({"--walls", "0", "With --with-holes, count only the boards without walls"});
const Option kDensities = {.name = "--density",
                           .value = "P,Q",
                           .help = "Add the distribution at each of these probabilities of a wall",
                           .repeats = true};

// The largest shapes of a census, as a narrow side and a long side. Time grows with the cube of the
// long side, and by walls with its fourth power. The states of guards are far more.
std::vector<Shape> largest_shapes(const CensusOptions& options) {
  const bool has_holes = options.obstacles != Obstacles::walls;
  if (options.rule == CensusRule::guards)
    return has_holes ? std::vector<Shape>{{4, 200}, {5, 5}} : std::vector<Shape>{{6, 200}, {7, 7}};
  if (has_holes) return {{kMaxWidthWithHoles, 200}};
  return {options.by_walls ? Shape(9, 200) : Shape(kMaxCensusWidth, 1000)};
}

void require_within_limits(Shape shape, const CensusOptions& options) {
  if (is_within_census_limits(shape, options)) return;
  const std::vector<Shape> largest = largest_shapes(options);
  const bool is_guards = options.rule == CensusRule::guards;
  throw limit_error("a census{}{} takes a narrow side up to {} and a long side up to {}{}, not {}",
                    is_guards ? " by guards" : "",
                    options.obstacles != Obstacles::walls ? " with holes"
                    : options.by_walls && !is_guards      ? " by walls"
                                                          : "",
                    largest[0].rows(), largest[0].cols(),
                    is_guards ? ", or any shape up to " + to_string(largest[1]) : "",
                    to_string(shape));
}

// The peak memory of the widest shapes, fitted to measurements. Exploring them would take too long,
// or too much memory, before it gave an estimate.
double bytes_known_in_advance(int width, int height, CensusRule rule) {
  constexpr double kGiB = 1 << 30;
  if (rule == CensusRule::answer)
    return width == kMaxCensusWidth ? 9 * kGiB * std::pow(height / 11.0, 2) : 0;
  if (width == 6) return std::min(0.35 * (height - 6), 3.0) * kGiB;
  return width == 7 ? 19 * kGiB : 0;
}

// Calls `take` with the checked census of each height up to `height`.
void count_heights(int width, int height, const CensusOptions& options, const Context& context,
                   const std::function<void(Census)>& take) {
  const std::string name = to_string(Shape(height, width));
  const double memory = usable_memory();
  require_memory(bytes_known_in_advance(width, height, options.rule), memory, "this census");
  with_threads(context.threads, [&] {
    context.progress.start({"exploring " + name, "rows", static_cast<std::uint64_t>(height)});
    const StateGraph graph = explore(
        width, height, true,
        [&](const StateGraph& so_far) {
          require_memory(bytes_to_count(so_far, height, options.by_walls), memory, "this census");
          context.progress.advance(so_far.reached.size());
        },
        options.obstacles, options.rule);
    const auto take_checked = [&](Census census) {
      check_census(census);
      take(std::move(census));
    };
    count_paths(graph, options.by_walls, take_checked, context.progress);
  });
}

}  // namespace

std::vector<Shape> shapes_up_to(Shape largest) {
  constexpr int kMostShapes = 1'000'000;
  if (largest.cells() > kMostShapes) {
    throw limit_error("<up_to> takes at most {} shapes, and {} fit in {}", with_commas(kMostShapes),
                      with_commas(largest.cells()), to_string(largest));
  }
  std::vector<Shape> shapes;
  for (int rows = 1; rows <= largest.rows(); ++rows) {
    for (int cols = 1; cols <= largest.cols(); ++cols) shapes.emplace_back(rows, cols);
  }
  return shapes;
}

Options census_options() {
  return {&kCounted, &kUpTo, &kByWalls, &kDensities, &kCountHoles, &kNoWalls};
}

CensusRequest census_request(Shape size, const Arguments& arguments) {
  const bool by_walls = arguments.has(kByWalls);
  const bool with_holes = arguments.has(kCountHoles);
  const std::optional<std::string> walls = arguments.get(kNoWalls);
  if (walls && (walls != "0" || !with_holes || by_walls))
    throw input_error(
        "the only number of walls that a census takes is <walls=0>, together with <with_holes>; "
        "for any other, write <by_walls> in its place");
  arguments.exclude(kDensities, {&kCountHoles});
  std::vector<double> densities;
  for (const std::string& list : arguments.texts(kDensities)) {
    for (const std::string& typed : split_at_commas(list))
      densities.push_back(parse_decimal(typed, kDensities.mention(), 0, 1));
  }
  const std::string measure = arguments.get(kCounted).value_or("answer");
  if (measure != "answer" && measure != "guards")
    throw input_error(
        "a census counts by answer or by guards; <survey:by='{}'> visits the boards for any other "
        "measure",
        measure);
  const Obstacles obstacles = walls        ? Obstacles::holes
                              : with_holes ? Obstacles::walls_and_holes
                                           : Obstacles::walls;
  return {arguments.has(kUpTo) ? shapes_up_to(size) : std::vector{size},
          {by_walls || !densities.empty(), obstacles,
           measure == "guards" ? CensusRule::guards : CensusRule::answer},
          by_walls,
          densities};
}

std::string Census::noun() const {
  if (obstacles == Obstacles::walls) return "layouts";
  return obstacles == Obstacles::holes ? "boards with holes and no walls" : "boards with holes";
}

std::vector<mpz_class> Census::answers() const {
  std::vector<mpz_class> sums(counts[0].size());
  for (const std::vector<mpz_class>& row : counts) {
    for (std::size_t k = 0; k < sums.size(); ++k) sums[k] += row[k];
  }
  return sums;
}

std::vector<Census> take_census(const std::vector<Shape>& shapes, const CensusOptions& options,
                                const Context& context) {
  std::map<int, int, std::greater<>> height_of_width;  // The widest is the first to be refused.
  for (auto shape = shapes.rbegin(); shape != shapes.rend(); ++shape) {
    require_within_limits(*shape, options);
    int& height = height_of_width[shape->narrow_side()];
    height = std::max(height, shape->long_side());
  }
  std::vector<Census> results;
  results.reserve(shapes.size());
  for (const Shape shape : shapes)
    results.push_back({shape, options.by_walls, {}, options.obstacles, options.rule});
  for (const auto& [width, height] : height_of_width) {
    count_heights(width, height, options, context, [&](const Census& census) {
      for (Census& result : results) {
        const Shape upright(result.shape.long_side(), result.shape.narrow_side());
        if (upright == census.shape) result.counts = census.counts;
      }
    });
  }
  return results;
}

bool is_within_census_limits(Shape shape, const CensusOptions& options) {
  return std::ranges::any_of(largest_shapes(options), [&](Shape largest) {
    return shape.narrow_side() <= largest.rows() && shape.long_side() <= largest.cols();
  });
}

void check_census(const Census& census) {
  for (std::size_t walls = 0; walls < census.counts.size(); ++walls) {
    const mpz_class expected =
        census.by_walls ? count_boards_by_walls(census.shape.cells(), static_cast<int>(walls),
                                                census.base() == 3)
                        : census.boards();
    const std::vector<mpz_class>& row = census.counts[walls];
    const mpz_class found = std::accumulate(row.begin(), row.end(), mpz_class(0));
    if (found == expected) continue;
    throw CheckError(fmt::format("the census of {} failed its own check: it has {} {}{}, not {}",
                                 to_string(census.shape), found.get_str(), census.noun(),
                                 census.by_walls ? " with " + counted(walls, "wall") : "",
                                 expected.get_str()));
  }
}

}  // namespace firenet
