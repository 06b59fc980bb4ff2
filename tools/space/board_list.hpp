#pragma once

#include <map>
#include <set>
#include <utility>

#include "space/condition.hpp"
#include "space/contents.hpp"

namespace firenet {

// Collects boards, such as those of files, into a space. It keeps a byte a cell.
class BoardList {
 public:
  // Only the limit, the conditions and `unique` count. That keeps the first board of each symmetry
  // class, whatever its shape.
  explicit BoardList(const Selection& selection = {});

  // Throws LimitError once there are too many.
  void add(const Board& board);
  bool is_full() const { return order_.size() == kept_.limit; }
  Space to_space() &&;

 private:
  Selection kept_;
  std::vector<Condition> conditions_;
  std::set<std::pair<std::uint64_t, std::uint64_t>> classes_;  // Their checksums, of 128 bits.
  std::map<std::pair<int, int>, std::uint32_t> part_of_shape_;
  std::vector<std::pair<Shape, std::vector<Cell>>> parts_;
  std::vector<Space::Contents::Place> order_;
  std::uint64_t cells_ = 0;
  std::uint64_t checksum_ = 0;
};

}  // namespace firenet
