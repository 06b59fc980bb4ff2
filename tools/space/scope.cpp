#include "space/scope.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "text/numbers.hpp"

namespace firenet {
namespace {

template <class Number>
std::string describe(Interval<Number> interval) {
  return interval.low == interval.high ? fmt::format("{}", interval.low)
                                       : fmt::format("{} to {}", interval.low, interval.high);
}

}  // namespace

std::string_view board_noun(const Scope& scope, const std::vector<Shape>& shapes) {
  const bool are_layouts =
      !scope.selection.with_holes && !scope.selection.hole_density && scope.input.empty() &&
      std::ranges::all_of(shapes, [](Shape shape) { return shape.cells() <= kMaxLayoutCells; });
  return are_layouts ? "layout" : "board";
}

std::string qualifiers(const Scope& scope) {
  if (!scope.input.empty()) return " from the input";
  const Selection& kept = scope.selection;
  std::vector<std::string> parts;
  if (kept.with_holes) parts.emplace_back("holes");
  if (kept.walls) {
    const bool is_one = kept.walls->low == 1 && kept.walls->high == 1;
    parts.push_back(describe(*kept.walls) + (is_one ? " wall" : " walls"));
  }
  if (kept.answer) parts.push_back(fmt::format("the answer {}", *kept.answer));
  if (kept.density) parts.push_back("wall density " + describe(*kept.density));
  if (kept.hole_density) parts.push_back(fmt::format("hole density {}", *kept.hole_density));
  return (parts.empty() ? "" : fmt::format(" with {}", fmt::join(parts, " and "))) +
         (kept.unique ? ", up to symmetry" : "");
}

std::string extent(const Scope& scope, std::uint64_t count, std::string_view noun) {
  if (const auto& sample = scope.selection.sample) {
    return fmt::format("a sample of {} (seed {})", counted(count, noun), sample->seed);
  }
  return (scope.selection.limit ? "the first " : "all ") + counted(count, noun);
}

std::string describe_shapes(const std::vector<Shape>& shapes) {
  if (shapes.empty()) return "no shape";
  if (std::ranges::count(shapes, shapes[0]) == std::ssize(shapes)) return to_string(shapes[0]);
  const bool are_square =
      std::ranges::all_of(shapes, [](Shape shape) { return shape.rows() == shape.cols(); });
  const Shape bound(std::ranges::max(shapes, {}, &Shape::rows).rows(),
                    std::ranges::max(shapes, {}, &Shape::cols).cols());
  return fmt::format("{} up to {}", counted(shapes.size(), are_square ? "square" : "shape"),
                     to_string(bound));
}

}  // namespace firenet
