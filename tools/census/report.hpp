#pragma once

#include <optional>
#include <string>
#include <vector>

#include "census/census.hpp"

namespace firenet {

struct CensusReport {
  std::vector<Census> spaces;
  bool show_walls;
  std::optional<double> density;  // Needs censuses by walls.
};

std::string to_text(const CensusReport& report);
std::string to_csv(const CensusReport& report);
std::string to_json(const CensusReport& report);

}  // namespace firenet
