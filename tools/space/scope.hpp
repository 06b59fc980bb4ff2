// What a space covers, as reports state it.
#pragma once

#include <string>

#include <firenet/space.hpp>

namespace firenet {

struct Scope {
  Selection selection = {};
  std::string input = {};  // For listed boards, their checksum.
};

// What sets the boards apart from all layouts or a plain sample of them, such as " with 3 walls".
// Empty if nothing does.
std::string qualifiers(const Scope& scope);

// "all 16 layouts", "the first 5 boards" or "a sample of 200 boards (seed 0)".
std::string extent(const Scope& scope, std::uint64_t count, std::string_view noun);

// "layout" where all the boards are sure to be layouts, and otherwise "board".
std::string_view board_noun(const Scope& scope, const std::vector<Shape>& shapes);

// "4x4", or "16 shapes up to 4x4".
std::string describe_shapes(const std::vector<Shape>& shapes);

}  // namespace firenet
