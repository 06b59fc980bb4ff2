// Writes answers with their certificates as JSON.
#pragma once

#include <cstdint>

#include <firenet/board.hpp>
#include <firenet/certificate.hpp>

#include "base/system/output_file.hpp"

namespace firenet {

// One line of JSON. It is streamed, since a large board has millions of blockhouses. Each of
// `more_fields` starts with a comma.
void write_json_line(OutputFile& file, const Board& board, const Certificate& certificate,
                     std::string_view more_fields);

// In the form of the blockhouses.
std::string json_cells(const std::vector<Position>& cells);
// In quotes. The text is UTF-8 without control characters, as printable() gives it.
std::string json_string(std::string_view text);

}  // namespace firenet
