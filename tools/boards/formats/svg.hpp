#pragma once

#include <string>

#include <firenet/board.hpp>
#include <firenet/certificate.hpp>

namespace firenet {

// One picture of boards with blockhouses, side by side in rows, with a caption under each.
class Picture {
 public:
  enum class Style {
    colour,  // Walls, holes and lines of fire.
    plain    // For print: the open cells in grey, and nothing of the walls.
  };

  explicit Picture(Style style = Style::colour) : style_(style) {}

  // Throws LimitError once there are more cells than a viewer could draw.
  void add(const Board& board, const std::vector<Position>& blockhouses,
           const std::string& caption);
  std::string to_svg(std::string_view title = "Best placements of blockhouses") const;

 private:
  Style style_;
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
