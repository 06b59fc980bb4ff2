#include "boards/formats/problem.hpp"

#include <strings.h>

#include <fmt/format.h>

#include "base/system/message.hpp"
#include "base/text/decoder.hpp"

namespace firenet {

std::optional<std::uint64_t> Problem::most_boards() const {
  constexpr std::uint64_t kMostCounted = 11;
  if (framing == Framing::one_board) return 1;
  return framing == Framing::count_first ? std::optional(kMostCounted) : std::nullopt;
}

std::string Problem::output(std::uint64_t number, std::int64_t answer) const {
  std::string line = std::to_string(answer) + '\n';
  if (label.empty()) return line;
  return fmt::format(fmt::runtime(label), number) + '\n' + line;
}

std::span<const Problem> problems() {
  using enum Framing;
  static const Problem kProblems[] = {
      // Name, symbols, holes, square, framing, largest side, label, between cells.
      {"fire-net", {}, false, true, until_zero, 4},
      {"uva12668", {}, false, true, until_end, 100},
      {"poj2226", {"*", "."}, false, false, one_board, 50},
      {"abc274g", {".", "#Xx"}, false, false, one_board, 300},
      {"zoj1654", {"o", "#", "*"}, true, false, count_first, 50, "Case :{}"},
      {"hdu5093", {"*", "#", "o"}, true, false, count_first, 50},
      {"heoi2016", {"*", "#", "x"}, true, false, one_board, 50},
      {"boj1760", {"0", "2", "1"}, true, false, one_board, 100, "", " "},
  };
  return kProblems;
}

const Problem& find_problem(std::string_view name) {
  std::string names;
  for (const Problem& problem : problems()) {
    if (strcasecmp(problem.name.c_str(), std::string(name).c_str()) == 0) return problem;
    names += (names.empty() ? "" : ", ") + problem.name;
  }
  throw input_error("there is no problem '{}'; choose from {}", name, names);
}

ProblemWriter::ProblemWriter(const Problem& problem) : problem_(problem) {
  const Symbols read(problem.symbols);
  // What is written must read back as the same cell. Only a hole may have no meaning yet.
  const auto first_of = [&](const std::optional<std::string>& flag, std::string_view usual,
                            Cell cell) {
    for (const char32_t symbol : from_utf8(flag.value_or(std::string(usual)))) {
      if (read.cell_of(symbol).value_or(Cell::hole) == cell) return to_utf8(symbol);
    }
    if (cell == Cell::hole) return std::string();
    const char* kind = cell == Cell::open ? "open" : "wall";
    throw input_error("no symbol is left for {} cells; give one with {}", kind, Mention{kind});
  };
  symbols_ = {
      first_of(problem.symbols.open, ".", Cell::open),
      first_of(problem.symbols.wall, "X#x", Cell::wall),
      first_of(problem.symbols.hole, problem.name == problems()[0].name ? "o" : "", Cell::hole)};
}

void ProblemWriter::require_holes() const {
  if (!symbols_[static_cast<int>(Cell::hole)].empty()) return;
  throw input_error("{} has no holes; to write some, give their symbol with <hole>", problem_.name);
}

std::string ProblemWriter::opening(std::uint64_t boards) const {
  return problem_.framing == Framing::count_first ? fmt::format("{}\n", boards) : "";
}

std::string ProblemWriter::closing() const {
  return problem_.framing == Framing::until_zero ? "0\n" : "";
}

void ProblemWriter::append(const Board& board, std::string& text) const {
  text += std::to_string(board.rows());
  if (!problem_.is_square || board.cols() != board.rows())
    text += ' ' + std::to_string(board.cols());
  text += '\n';
  for (int i = 0; i < board.rows(); ++i) {
    append_row(board, i, text);
    text += '\n';
  }
}

std::string ProblemWriter::row(const Board& board, int row) const {
  std::string text;
  append_row(board, row, text);
  return text;
}

void ProblemWriter::append_row(const Board& board, int row, std::string& text) const {
  for (int col = 0; col < board.cols(); ++col) {
    if (col > 0 && !problem_.between_cells.empty()) text += problem_.between_cells;
    for (const char byte : symbols_[static_cast<int>(board.at(row, col))]) text += byte;
  }
}

}  // namespace firenet
