#pragma once

#include <map>
#include <unordered_set>
#include <utility>

#include "boards/space/condition.hpp"
#include "boards/space/sources.hpp"

namespace firenet {

// Different boards. It compares their cells, and lets no hash stand for them.
class BoardSet {
 public:
  // False if it had the board already.
  bool insert(const Board& board) { return keys_.insert(key_of(board)).second; }
  bool contains(const Board& board) const { return keys_.contains(key_of(board)); }

 private:
  static std::string key_of(const Board& board) {
    const auto* cells = reinterpret_cast<const char*>(board.cells().data());
    return (std::to_string(board.cols()) + ' ').append(cells, board.cells().size());
  }

  std::unordered_set<std::string> keys_;
};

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
  Part::Turns turns() const;
  bool keeps(const Board& board);

  Selection kept_;
  std::vector<Condition> conditions_;
  std::shared_ptr<BoardSet> met_ = std::make_shared<BoardSet>();  // Only under `unique`.
  std::map<std::pair<int, int>, std::uint32_t> part_of_shape_;
  std::vector<std::pair<Shape, std::vector<Cell>>> parts_;
  std::vector<Space::Contents::Place> order_;
  std::uint64_t cells_ = 0;
  std::uint64_t checksum_ = 0;
};

}  // namespace firenet
