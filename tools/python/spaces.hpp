#pragma once

#include "boards/space/request.hpp"

namespace firenet::python {

// A space, and the plan by which it can be counted or made again.
struct PlannedSpace {
  SpacePlan plan;
  Space space;
};

}  // namespace firenet::python
