#pragma once

#include <fstream>
#include <string>
#include <vector>

#include <firenet/shape.hpp>

namespace firenet {

// What follows "rows,cols," in the lines of a shape, in a file of counts that another program made.
inline std::vector<std::string> reference_lines(const std::string& file, Shape shape) {
  const std::string start = std::to_string(shape.rows()) + ',' + std::to_string(shape.cols()) + ',';
  std::ifstream stream(FIRENET_DATA "/" + file);
  std::vector<std::string> lines;
  for (std::string line; stream >> line;) {
    if (line.starts_with(start)) lines.push_back(line.substr(start.size()));
  }
  return lines;
}

}  // namespace firenet
