#include "boards/space/scope.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text/numbers.hpp"
#include "boards/space/families.hpp"
#include "boards/space/filters.hpp"

namespace firenet {

namespace {

// "12 cells", "1 to 12 cells" or "4, 6, 8 cells"
std::string describe_cells(const std::vector<int>& cells) {
  if (cells.size() == 1) return counted(cells[0], "cell");
  if (cells.size() > 2 && cells.back() - cells[0] + 1 == std::ssize(cells))
    return fmt::format("{} to {} cells", cells[0], cells.back());
  return fmt::format("{} cells", fmt::join(cells, ", "));
}

}  // namespace

bool Scope::has_only_layouts() const {
  return !selection.family && !selection.with_holes && !selection.hole_density && input.empty() &&
         std::ranges::all_of(shapes, [](Shape shape) { return shape.cells() <= kMaxLayoutCells; });
}

std::string_view Scope::noun() const {
  const Family* family = family_of(selection);
  if (family != nullptr && !family->is_pattern()) return family->noun;
  return has_only_layouts() ? "layout" : "board";
}

std::string Scope::qualifiers() const {
  const Family* family = family_of(selection);
  std::string text =
      family != nullptr && family->is_pattern() ? " with the pattern " + family->name : "";

  for (const Filter& filter : filters()) {
    if (!filter.is_given(selection) || filter.words == nullptr) continue;
    text += (text.empty() ? " with " : " and ") + filter.words(selection);
  }
  if (!input.empty()) text += " from the input";
  if (!selection.unique) return text;
  text += ", up to symmetry";
  if (input.empty() && has_shape_and_its_turn(shapes)) text += " within each shape";
  if (selection.own_measures.are_assumed_symmetric)
    text += ", assuming that no turn changes a measure of yours";
  return text;
}

std::string Scope::extent(std::uint64_t boards) const {
  if (selection.sample && !selection.where.empty() && !selection.limit) {
    return fmt::format("{} among {} drawn (seed {})", counted(boards, noun()),
                       with_commas(std::reduce(ranks.begin(), ranks.end())),
                       selection.sample->seed);
  }
  if (selection.sample)
    return fmt::format("a sample of {} (seed {})", counted(boards, noun()), selection.sample->seed);
  if (boards == 1 && (selection.family || !selection.where.empty()))
    return fmt::format("the {} {}", selection.limit ? "first" : "only", noun());
  return (selection.limit ? "the first " : "all ") + counted(boards, noun());
}

std::string Scope::sizes() const {
  if (!cells.empty()) return describe_cells(cells);
  std::vector<std::string> names;
  for (const Shape shape : shapes) names.push_back(to_string(shape));
  names.erase(std::unique(names.begin(), names.end()), names.end());
  // A few that were listed, rather than all up to the last.
  if (!input.empty() || names.size() < 2 || names.size() > 6 || names[0] == "1x1")
    return describe_shapes(shapes);
  return fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

std::string Scope::describe(const std::string& extent) const {
  return fmt::format("{} of {}{}", extent, sizes(), qualifiers());
}

bool has_shape_and_its_turn(const std::vector<Shape>& shapes) {
  std::set<std::pair<int, int>> tall;
  for (const Shape shape : shapes) {
    if (shape.rows() > shape.cols()) tall.emplace(shape.rows(), shape.cols());
  }
  return std::ranges::any_of(
      shapes, [&](Shape shape) { return tall.contains({shape.cols(), shape.rows()}); });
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
