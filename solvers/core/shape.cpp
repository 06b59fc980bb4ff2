#include <fmt/format.h>

#include <firenet/error.hpp>
#include <firenet/shape.hpp>

namespace firenet {

Shape::Shape(int rows, int cols) : rows_(rows), cols_(cols) {
  if (narrow_side() < 1 || long_side() > kMaxSide) {
    throw InputError(fmt::format("{}x{} is no shape: sides go from 1 to {}", rows, cols, kMaxSide));
  }
}

std::string to_string(Shape shape) { return fmt::format("{}x{}", shape.rows(), shape.cols()); }

}  // namespace firenet
