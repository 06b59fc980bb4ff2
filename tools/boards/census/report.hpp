#pragma once

#include <string>
#include <vector>

#include "boards/census/census.hpp"

namespace firenet {

struct CensusReport {
  std::vector<Census> spaces;
  bool show_walls;
  std::vector<double> densities;  // They need censuses by walls.
};

std::string to_text(const CensusReport& report);
std::string to_csv(const CensusReport& report);
std::string to_svg(const CensusReport& report);
std::string to_json(const CensusReport& report);

}  // namespace firenet
