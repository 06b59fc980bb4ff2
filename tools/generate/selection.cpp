#include "generate/selection.hpp"

#include <numeric>

#include <fmt/format.h>

#include <firenet/error.hpp>
#include <firenet/registry.hpp>

#include "generate/combinations.hpp"
#include "io/numbers.hpp"

namespace firenet {
namespace {

constexpr int kMostCandidateBits = 40;

}  // namespace

std::uint64_t count_candidates(Shape shape, std::optional<int> walls) {
  const int cells = shape.cells();
  std::string size = fmt::format("2^{} layouts", cells);
  if (cells <= kMostCandidateBits && !walls) return std::uint64_t{1} << cells;
  if (cells <= kMaxLayoutCells && walls) {
    const std::uint64_t count = *walls <= cells ? kBinomials[cells][*walls] : 0;
    if (count <= std::uint64_t{1} << kMostCandidateBits) return count;
    size = fmt::format("{} layouts with {} walls", with_commas(count), *walls);
  }
  throw LimitError(fmt::format(
      "{} has {}, and gen visits up to 2^{}, of up to {} cells; draw some with --sample N",
      to_string(shape), size, kMostCandidateBits, kMaxLayoutCells));
}

Selection::Selection(Shape shape, const Filters& filters) : shape_(shape), filters_(filters) {
  if (filters.unique) symmetries_.emplace(shape);
}

std::vector<std::uint64_t> Selection::select(Range range) const {
  std::vector<std::uint64_t> indices(range.size());
  if (filters_.walls) {
    indices[0] = index_with_walls(*filters_.walls, range.begin);
    for (std::size_t i = 1; i < indices.size(); ++i)
      indices[i] = next_with_same_walls(indices[i - 1]);
  } else {
    std::iota(indices.begin(), indices.end(), range.begin);
  }
  if (symmetries_) {
    std::erase_if(indices, [&](std::uint64_t index) { return !symmetries_->is_lowest(index); });
  }
  if (filters_.answer) {
    std::vector<std::uint8_t> answers(indices.size());
    find_solver("automaton").solve_each(shape_, indices, answers);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < indices.size(); ++i) {
      if (answers[i] == *filters_.answer) indices[kept++] = indices[i];
    }
    indices.resize(kept);
  }
  return indices;
}

}  // namespace firenet
