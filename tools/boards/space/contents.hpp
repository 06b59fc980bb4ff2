// The insides of a Space. Only this layer includes it; the others use boards/space/operations.hpp.
#pragma once

#include "boards/space/operations.hpp"

namespace firenet {

struct Space::Contents {
  struct Place {
    std::uint32_t part;
    std::uint32_t rank;
  };

  Scope scope = {};
  std::vector<Part> parts = {};
  std::vector<std::uint64_t> firsts = {0};  // The first rank of each part, and then the size.
  // Listed boards are grouped by shape, and this is where each went. Otherwise the ranks of the
  // space run through the parts in turn.
  std::vector<Place> order = {};
  std::string summary = {};  // In place of its description, if no one scope gives its boards.

  void add(Part part) {
    firsts.push_back(firsts.back() + part.ranks);
    scope.shapes.push_back(part.shape);
    scope.ranks.push_back(part.ranks);
    parts.push_back(std::move(part));
  }
};

}  // namespace firenet
