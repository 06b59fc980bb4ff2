#include "space/scope.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "space/filters.hpp"
#include "text/numbers.hpp"

namespace firenet {

std::string_view Scope::noun() const {
  const bool are_layouts =
      !selection.with_holes && !selection.hole_density && input.empty() &&
      std::ranges::all_of(shapes, [](Shape shape) { return shape.cells() <= kMaxLayoutCells; });
  return are_layouts ? "layout" : "board";
}

std::string Scope::qualifiers() const {
  if (!input.empty()) return " from the input";
  std::string first;
  std::string last;
  for (const Filter& filter : filters()) {
    if (!filter.is_given(selection) || filter.words == nullptr) continue;
    const std::string words = filter.words(selection);
    words.starts_with(',') ? last += words : first += (first.empty() ? " with " : " and ") + words;
  }
  return first + last;
}

std::string Scope::extent(std::uint64_t boards) const {
  if (selection.sample)
    return fmt::format("a sample of {} (seed {})", counted(boards, noun()), selection.sample->seed);
  return (selection.limit ? "the first " : "all ") + counted(boards, noun());
}

std::string Scope::describe(const std::string& extent) const {
  return fmt::format("{} of {}{}", extent, describe_shapes(shapes), qualifiers());
}

std::string describe_shapes(std::vector<Shape> shapes) {
  shapes.erase(std::unique(shapes.begin(), shapes.end()), shapes.end());
  if (shapes.empty()) return "no shape";
  if (shapes.size() == 1) return to_string(shapes[0]);
  const bool are_square =
      std::ranges::all_of(shapes, [](Shape shape) { return shape.rows() == shape.cols(); });
  const Shape bound(std::ranges::max(shapes, {}, &Shape::rows).rows(),
                    std::ranges::max(shapes, {}, &Shape::cols).cols());
  return fmt::format("{} up to {}", counted(shapes.size(), are_square ? "square" : "shape"),
                     to_string(bound));
}

}  // namespace firenet
