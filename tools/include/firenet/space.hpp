// Which boards to visit. docs/spaces.md describes the same choices as options of the commands.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <firenet/board.hpp>

namespace firenet {

/// Boards drawn with replacement. Board i depends only on the seed and i.
struct Sample {
  std::uint64_t size;
  std::uint64_t seed = 0;

  bool operator==(const Sample&) const = default;
};

/// From `low` to `high`, both included.
template <class Number>
struct Interval {
  Number low;
  Number high;

  bool operator==(const Interval&) const = default;
};

/// Which boards of a shape to take. The default is all its boards without holes.
struct Selection {
  bool with_holes = false;
  std::optional<Interval<int>> walls = std::nullopt;
  std::optional<int> answer = std::nullopt;
  /// Keeps the first board of each symmetry class, and so of 2x3 and 3x2 only 2x3. A measure that
  /// differs within a class is then an InputError.
  bool unique = false;
  /// Of each shape. Without a density, it is uniform among the boards that the filters keep.
  std::optional<Sample> sample = std::nullopt;
  /// Each board of the sample draws its probability of a wall from this interval.
  std::optional<Interval<double>> density = std::nullopt;
  /// The probability that a cell of the sample is a hole if it is no wall.
  std::optional<double> hole_density = std::nullopt;
  /// Keeps only the first boards, of all shapes together.
  std::optional<std::uint64_t> limit = std::nullopt;
  /// Takes a family, such as "polyominoes", in place of all boards. Where its size is one number,
  /// the shape is the square of that side.
  std::optional<std::string> family = std::nullopt;
  /// Keeps the boards that meet all these conditions, such as "guards=2" or "open=3..5". They
  /// come after the sample, and before the limit.
  std::vector<std::string> where = {};

  /// For firenet's own use: the measures of a user that `where` may name.
  struct OwnMeasures {
    struct List;
    std::shared_ptr<const List> list = nullptr;
    bool are_assumed_symmetric = false;  ///< It changes no board, so equality ignores it.

    bool operator==(const OwnMeasures& other) const;
  };
  OwnMeasures own_measures = {};

  bool operator==(const Selection&) const = default;
};

/// A sequence of boards, each made on demand from its rank. Copies are cheap, and many threads may
/// use one at once.
class Space {
 public:
  /// Throws InputError for a selection that contradicts itself, and LimitError for one with 2^53
  /// boards or more.
  explicit Space(Shape shape, const Selection& selection = {});
  explicit Space(const std::vector<Shape>& shapes, const Selection& selection = {});
  /// Throws LimitError for more than 2^23 boards or 2^27 cells.
  explicit Space(const std::vector<Board>& boards);

  /// The number of ranks.
  std::uint64_t size() const;
  /// Nothing at a rank that a filter skips, as `unique`, `answer` and `where` can. Throws
  /// InputError for a rank past the end.
  std::optional<Board> at(std::uint64_t rank) const;
  /// Such as "all 2,081 layouts of 8x8 with 0 to 2 walls".
  std::string description() const;

  /// For firenet's own use.
  struct Contents;
  explicit Space(Contents contents);
  const Contents& contents() const { return *contents_; }

 private:
  std::shared_ptr<const Contents> contents_;
};

}  // namespace firenet
