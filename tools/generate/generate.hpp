#pragma once

#include <optional>
#include <vector>

#include <gmpxx.h>

#include <firenet/sweep.hpp>

#include "generate/random_board.hpp"
#include "generate/selection.hpp"
#include "io/output_file.hpp"
#include "support/progress.hpp"

namespace firenet {

struct GenerateRequest {
  std::vector<Shape> shapes;
  Filters filters = {};
  std::optional<Sample> sample = std::nullopt;  // Of each shape, in place of its filtered space.
  double density = kEvenDensity;
};

// How many boards write_boards() would write. Only --unique has to visit them.
mpz_class count_boards(const GenerateRequest& request, const Progress& progress);

// Streams the boards in the puzzle's format, with the closing 0, and their answers to `expected`
// unless it is null. Throws LimitError at once if they are too many, or cannot fit the disk.
void write_boards(const GenerateRequest& request, OutputFile& boards, OutputFile* expected,
                  const Progress& progress);

}  // namespace firenet
