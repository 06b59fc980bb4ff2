#pragma once

#include <firenet/space.hpp>

#include "base/system/progress.hpp"
#include "boards/formats/svg.hpp"
#include "boards/measure/measure.hpp"

namespace firenet {

// A picture of boards, each with a measure as its caption. The blockhouses are the fewest guards if
// that is the measure, and otherwise a best placement.
class Sheet {
 public:
  Sheet(Measure caption, Picture::Style style) : caption_(std::move(caption)), picture_(style) {}

  // Each throws LimitError once the picture is full. The second returns how many it added.
  void add(const Board& board);
  std::uint64_t add(const Space& space, int threads, Progress& progress);

  std::string to_svg() const;

 private:
  Measure caption_;
  Picture picture_;
};

}  // namespace firenet
