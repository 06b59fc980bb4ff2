#pragma once

#include <firenet/certificate.hpp>

#include "system/output_file.hpp"

namespace firenet {

// One line of JSON. It is streamed, since a large board has millions of blockhouses. The counts of
// placements are left out if there are none.
void write_json_line(OutputFile& file, const Board& board, const Certificate& certificate,
                     const std::vector<std::string>& placements);

}  // namespace firenet
