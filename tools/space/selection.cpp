#include "space/selection.hpp"

#include <fmt/format.h>

#include <firenet/error.hpp>

#include "space/scope.hpp"

namespace firenet {
namespace {

// A filter by answer solves every candidate, and may find nothing.
constexpr int kMostCandidateBits = 40;

void require(bool holds, const char* rule) {
  if (!holds) throw InputError(rule);
}

bool is_share(Interval<double> range) {
  return range.low >= 0 && range.low <= range.high && range.high <= 1;
}

}  // namespace

Selection checked(Selection selection) {
  const auto& [with_holes, walls, answer, unique, sample, density, hole_density, limit] = selection;
  require(!walls || (walls->low >= 0 && walls->low <= walls->high),
          "--walls must be a number, or a range that rises, such as 0-4");
  require(answer.value_or(0) >= 0, "--answer cannot be negative");
  require(!density || is_share(*density), "--density must be from 0 to 1, and a range must rise");
  require(!hole_density || is_share({*hole_density, 1}), "--hole-density must be from 0 to 1");
  require(sample || !density, "--density needs --sample");
  require(sample || !hole_density, "--hole-density needs --sample; --with-holes takes all boards");
  require(!sample || !unique, "--sample does not combine with --unique; --limit N does");
  require(!density || !answer, "--density does not combine with --answer; leave one out");
  require(!density || !walls, "--density does not combine with --walls; leave one out");
  if (!with_holes && density && density->low == 0.5 && density->high == 0.5) {
    selection.density.reset();
  }
  if (!with_holes && hole_density == 0.0) selection.hole_density.reset();
  return selection;
}

SourcePtr source_of(Shape shape, const Selection& selection) {
  if (selection.sample && !selection.answer) return sampled(shape, selection);
  SourcePtr all = enumerated(shape, walls_of(selection, shape), selection.with_holes);
  std::optional<int> answer = selection.answer;
  const bool can_be_filtered =
      !selection.sample && all->traits().ranks <= std::uint64_t{1} << kMostCandidateBits;
  if (SourcePtr direct = answer ? by_answer(shape, selection, can_be_filtered) : nullptr) {
    all = std::move(direct);
    answer.reset();
  } else if (answer && !can_be_filtered) {
    throw LimitError(fmt::format(
        "--answer takes boards without holes, with a narrow side up to 9, or 8 with --walls, and a "
        "long side up to 1000; for others, such as these of {}, leave out --sample and keep at "
        "most "
        "2^{} with --walls",
        to_string(shape), kMostCandidateBits));
  }
  return selection.unique || answer ? filtered(std::move(all), selection.unique, answer) : all;
}

void refuse_size(const std::vector<Shape>& shapes, const Selection& selection, int bits,
                 std::string_view who) {
  const Shape last = shapes.back();
  std::string size = "these boards are too many";
  if (shapes.size() == 1 && !selection.sample && !selection.walls && !selection.answer) {
    size = selection.with_holes ? fmt::format("{} has 3^{} boards", to_string(last), last.cells())
                                : fmt::format("{} has 2^{} layouts", to_string(last), last.cells());
  }
  const char* advice = selection.limit    ? "give a smaller --limit"
                       : selection.sample ? "give a smaller --sample"
                       : selection.unique || (selection.answer && selection.with_holes)
                           ? "take the first ones with --limit N"
                           : "draw some with --sample N, or take the first ones with --limit N";
  throw LimitError(fmt::format("{}, and {} 2^{}; {}", size, who, bits, advice));
}

}  // namespace firenet
