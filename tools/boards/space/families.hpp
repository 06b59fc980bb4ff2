#pragma once

#include <string>
#include <vector>

#include <firenet/space.hpp>

#include "base/system/progress.hpp"
#include "boards/space/part.hpp"

namespace firenet {

// The boards that --family takes in place of all those of a shape. Each is a row of the table in
// families.cpp.
struct Family {
  // A size that is one number is passed around as the square of that side.
  enum class Size { shape, side, cells };

  std::string name;
  std::string help;
  Size size;
  // What one of its boards is called. Empty for a pattern, which has one board of each size.
  std::string noun;
  // Its boards of one size, by shape. It heeds the selection's sample and nothing else of it.
  std::function<std::vector<Part>(Shape size, const Selection&, Progress&)> parts;
  int largest = kMaxSide;

  bool is_pattern() const { return noun.empty(); }
};

const std::vector<Family>& families();

// Throws an InputError that lists the names.
const Family& find_family(std::string_view name);

// The same for the family of a selection. Null if it has none.
const Family* family_of(const Selection& selection);

// Throws unless the family has these sizes. Returns them, if they are numbers of cells.
std::vector<int> checked_cells(const Family& family, const std::vector<Shape>& sizes);

}  // namespace firenet
