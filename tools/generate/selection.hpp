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

// The layouts of a shape that pass some filters. Its candidates are those with the right number of
// walls, in index order.
class Selection {
 public:
  // Throws LimitError if there are too many candidates to visit.
  Selection(Shape shape, const Filters& filters);

  std::uint64_t candidates() const { return candidates_; }
  // The indices of those among a range of candidates that pass.
  std::vector<std::uint64_t> select(Range range) const;

 private:
  Shape shape_;
  Filters filters_;
  std::uint64_t candidates_;
  std::optional<Symmetries> symmetries_;
};

}  // namespace firenet
