#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <firenet/layout.hpp>

#include "generate/symmetry.hpp"
#include "sweep/engine.hpp"

namespace firenet {

struct Filters {
  bool unique = false;  // Keeps the lowest index of each symmetry class.
  std::optional<int> walls = std::nullopt;
  std::optional<int> answer = std::nullopt;
};

// The layouts with the right number of walls. Throws LimitError if they are too many to visit.
std::uint64_t count_candidates(Shape shape, std::optional<int> walls);

// The layouts of a shape that pass some filters. Its candidates are those with the right number of
// walls, in index order.
class Selection {
 public:
  Selection(Shape shape, const Filters& filters);

  // The indices of those among a range of candidates that pass.
  std::vector<std::uint64_t> select(Range range) const;

 private:
  Shape shape_;
  Filters filters_;
  std::optional<Symmetries> symmetries_;
};

}  // namespace firenet
