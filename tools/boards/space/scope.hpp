#pragma once

#include <string>

#include <firenet/space.hpp>

namespace firenet {

// Which boards a space has, as a value that reports store, compare and put into words.
struct Scope {
  Selection selection = {};
  std::string input = {};                 // For listed boards, their checksum.
  std::vector<int> cells = {};            // The sizes of a family whose size is a number of cells.
  std::vector<Shape> shapes = {};         // Of each part,
  std::vector<std::uint64_t> ranks = {};  // and its ranks.

  bool operator==(const Scope&) const = default;

  // Whether each board is sure to be a layout, and none comes from a family or a list.
  bool has_only_layouts() const;
  // What a family calls them, or "layout", or else "board".
  std::string_view noun() const;
  // What sets the boards apart from all layouts or a plain sample of them, such as " with 3 walls".
  // Empty if nothing does.
  std::string qualifiers() const;
  // "all 16 layouts", "the first 5 boards" or "a sample of 200 boards (seed 0)".
  std::string extent(std::uint64_t boards) const;
  // "4x4", "7x7 and 9x9", "16 shapes up to 4x4" or "12 cells".
  std::string sizes() const;
  // Such an extent, and then " of 4x4 with 3 walls".
  std::string describe(const std::string& extent) const;
};

// As 2x3 and 3x2 are. Under `unique`, only a job that firenet 1.3 or earlier stored has both.
bool has_shape_and_its_turn(const std::vector<Shape>& shapes);

// "4x4", or "16 shapes up to 4x4".
std::string describe_shapes(std::vector<Shape> shapes);

}  // namespace firenet
