#pragma once

#include <vector>

#include <firenet/shape.hpp>

namespace firenet {

// Every shape that fits in `largest`, by rows and then by columns.
inline std::vector<Shape> shapes_up_to(Shape largest) {
  std::vector<Shape> shapes;
  for (int rows = 1; rows <= largest.rows(); ++rows) {
    for (int cols = 1; cols <= largest.cols(); ++cols) shapes.emplace_back(rows, cols);
  }
  return shapes;
}

// No two blockhouses are neighbours, so the chequered board has the largest answer.
inline int largest_answer(Shape shape) { return (shape.cells() + 1) / 2; }

}  // namespace firenet
