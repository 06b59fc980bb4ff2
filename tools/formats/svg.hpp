#pragma once

#include <string>

#include <firenet/board.hpp>
#include <firenet/certificate.hpp>

namespace firenet {

// One picture of solved boards, side by side in rows: their walls, holes, blockhouses and lines of
// fire, with the answer under each.
class Picture {
 public:
  // Throws LimitError once there are more cells than a viewer could draw.
  void add(const Board& board, const Certificate& certificate);
  std::string to_svg() const;

 private:
  std::string elements_;
  int cells_ = 0;
  int boards_ = 0;
  // In cells: where the next board goes, and the size of the picture so far.
  int left_ = 1;
  int top_ = 1;
  int width_ = 1;
  int height_ = 1;
};

}  // namespace firenet
