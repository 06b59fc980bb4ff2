#include "boards/formats/answers.hpp"

#include <utility>

#include <fmt/format.h>

namespace firenet {

void write_json_line(OutputFile& file, const Board& board, const Certificate& certificate,
                     std::string_view more_fields) {
  file.write(fmt::format(R"({{"rows": {}, "cols": {}, )", board.rows(), board.cols()));
  if (const auto layout = board.layout()) {
    file.write(fmt::format(R"("index": "{}", )", layout->index()));
  }
  file.write(fmt::format(R"("board": "{}", )", on_one_line(board)));
  file.write(fmt::format(R"("answer": {}, "blockhouses": [)", certificate.answer()));
  for (const char* comma = ""; const auto& [row, col] : certificate.blockhouses) {
    file.write(fmt::format("{}[{}, {}]", std::exchange(comma, ", "), row, col));
  }
  file.write(R"(], "cover": [)");
  for (const char* comma = ""; const auto& [axis, start, length] : certificate.cover) {
    file.write(fmt::format(R"({}{{"axis": "{}", "row": {}, "col": {}, "length": {}}})",
                           std::exchange(comma, ", "), axis == Axis::row ? "row" : "col", start.row,
                           start.col, length));
  }
  file.write(fmt::format("]{}}}\n", more_fields));
}

std::string json_cells(const std::vector<Position>& cells) {
  std::string text;
  for (const auto& [row, col] : cells)
    text += fmt::format("{}[{}, {}]", text.empty() ? "" : ", ", row, col);
  return '[' + text + ']';
}

std::string json_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) quoted += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  return quoted + '"';
}

}  // namespace firenet
