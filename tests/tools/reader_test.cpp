#include "boards/formats/draw.hpp"
#include "boards/formats/read/board_reader.hpp"
#include "helpers.hpp"

namespace firenet {
namespace {

struct Reading {
  std::vector<Board> boards;
  std::string remarks;
  std::string error;
};

Reading read_from(const ByteSource& source, const SymbolFlags& flags = {}) {
  Reading reading;
  reading.error = error_of<InputError>([&] {
    BoardReader reader(source, "f", Symbols(flags),
                       [&](const Remark& remark) { reading.remarks += remark.line().spelled(); });
    do {
      while (auto board = reader.next()) reading.boards.push_back(*board);
    } while (reader.next_input());
  });
  return reading;
}

Reading read(std::string_view text, const SymbolFlags& flags = {}) {
  return read_from(bytes_of(text), flags);
}

// Writes boards in one of the ways in which people save them.
class Scribe {
 public:
  explicit Scribe(Dice& dice) : dice_(dice) {}

  std::string write(const std::vector<Board>& boards) {
    // Bare grids of one width could be the parts of one board.
    const bool is_bare =
        toss() && std::ranges::adjacent_find(boards, {}, &Board::cols) == boards.end();
    if (toss()) add_line(U"Fire Net, practice round");
    if (!is_bare && toss()) add_line(from_utf8(std::to_string(boards.size())));
    for (const Board& board : boards) {
      if (is_bare || toss()) add_line(U"");
      if (!is_bare)
        add_line(from_utf8(std::to_string(board.rows()) + ' ' + std::to_string(board.cols())));
      for (const std::string& row : rows_of(board)) add_row(row);
    }
    if (toss()) add_line(U"0");
    if (toss()) text_.resize(text_.size() - line_end_.size());
    if (toss()) text_ += U'\x1a';
    return encode();
  }

 private:
  bool toss() { return dice_.between(0, 1) == 1; }
  std::u32string padding() {
    return std::vector<std::u32string>{U"", U" ", U"\t", U"\u00a0"}[dice_.between(0, 3)];
  }
  void add_line(const std::u32string& line) { text_ += padding() + line + padding() + line_end_; }

  void add_row(const std::string& row) {
    std::u32string line;
    for (const char cell : row) {
      line += (line.empty() ? U"" : between_) +
              std::u32string(1, cell == '.' ? U'.' : U"Xx#\uff38"[dice_.between(0, 3)]);
    }
    text_ += indent_ + line + padding() + line_end_;
  }

  std::string encode() {
    const int encoding = dice_.between(0, 2);  // UTF-8, or UTF-16 from either end.
    std::string bytes;
    for (const char32_t c : encoding != 0 || toss() ? U'\ufeff' + text_ : text_) {
      const std::string unit = {static_cast<char>(c >> 8), static_cast<char>(c)};
      bytes += encoding == 0 ? to_utf8(c) : encoding == 1 ? unit : std::string{unit[1], unit[0]};
    }
    return bytes;
  }

  Dice& dice_;
  std::u32string line_end_ =
      std::vector<std::u32string>{U"\n", U"\r\n", U"\r", U"\r\r\n"}[dice_.between(0, 3)];
  std::u32string between_ =
      std::vector<std::u32string>{U"", U" ", U"\t", U",", U"; "}[dice_.between(0, 4)];
  std::u32string indent_ = padding();
  std::u32string text_;
};

}  // namespace

TEST(Reader, BoardsSurviveEveryWayOfSavingAndArriving) {
  Dice dice(9);
  for (int i = 0; i < 2000; ++i) {
    std::vector<Board> boards;
    for (int n = dice.between(1, 4); n > 0; --n) {
      boards.push_back(dice.board(Shape(dice.between(1, 5), dice.between(1, 5)), 40));
    }
    boards.back().set(0, 0, Cell::open);  // Or blanks could be open cells.
    const std::string text = Scribe(dice).write(boards);
    const ByteSource whole = bytes_of(text);
    const Reading reading =
        read_from([&](std::span<char> buffer) { return whole(buffer.first(dice.between(1, 9))); });
    ASSERT_EQ(reading.boards, boards) << reading.error << testing::PrintToString(text);
    ASSERT_EQ(reading.error, "(no error)") << testing::PrintToString(text);
  }
}

TEST(Reader, AMistypedFirstRowNeverVanishes) {
  for (const char* text :
       {"..?.\n....\n", "..\n2\n..\n..\n", "oo\n..\n..\n", "ab\n..\n", "***\n..\n"}) {
    const Reading reading = read(text);
    EXPECT_TRUE(mentions(reading.error, "unknown symbol")) << text;
    EXPECT_EQ(reading.remarks, "");
  }
}

TEST(Reader, ErrorsGiveThePlaceAndTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "f:1:1: there is no board"},
      {"2\n..\n.\n", "f:3:2: line 3 has 1 cell, not 2"},
      {"2\n..\n..\n..\n", "f:4:1: expected a size line"},
      {"1\n \u00d7\n", "f:2:2: unknown symbol '\u00d7' (U+00D7)"},
      {"1\n.\n10001\n", "f:3:1: this size is out of range: sides go from 1 to 10000"},
      {"99999999999999999999999\n", "f:1:1: this size is out of range"},
      {"2x2\n..\n..\n", "A size is 'n' or 'rows cols'"},
      {"X  \n X \n  X\n", "line 1 has empty cells"},
      {"XX\n  \nXX\n", "line 2 has empty cells"},
      {"X,,.\n.,,X\n", "line 1 has empty cells"},
      {".\tX\t\n\tX\t.\n", "line 2 has empty cells"},
      {"2\nX \n X\n", "line 2 has empty cells"},
      {"..,.X\n", "single cells"},
      {".X. ... X..\n", "one row or several"},
      {"0 0\n0 0\n", "grid of digits"},
      {"000\n", "grid of digits"},
      {"[\"..\", \".X\"]\n", "JSON"},
      {"| . | X |\n", "Markdown table"},
      {"1 2\n.\xa0\n", "line 2 is not UTF-8"},
      {"../.\n", "one length"},
      {"2\n@X\n.@\n", "f:2:1: '@' is a blockhouse, and firenet reads only empty boards"},
      {".@/@X\n", "f:1:2: '@' is a blockhouse"},
      {"3 0\n", "f:1:1: this size is out of range"},
      {"1\n1\n.\n1\n.\n", "f:4:1: 1 board announced, but another starts here"},
      {"10000\n", "ends after 0 of 10,000 rows"},
      {"\x7f"
       "ELF\x02\x01",
       "binary file"}};
  for (const auto& [text, error] : cases) EXPECT_TRUE(mentions(read(text).error, error));
}

TEST(Reader, BytesThatDoNotDecodeAreHarmlessInATitle) {
  for (const char* text : {"Caf\xe9 \x85\n1 2\n.X\n", "Caf\xe9 \x85\n.X\n"}) {
    EXPECT_EQ(read(text).boards, std::vector{read_board(".X")}) << text;
  }
}

TEST(Reader, RefusesAnEmptyRowThatMayNotBeMeantToEndABoard) {
  EXPECT_TRUE(mentions(read("sep=;\n.;X\n;\n.;.\n").error, "line 4 could start a new board"));
  EXPECT_TRUE(mentions(read("..\n\n..\n").error, "line 3 could start a new board"));
  EXPECT_TRUE(mentions(read(".,.\n.,.\n,\n.,.\n").error, "line 4 could start a new board"));
  for (const char* text : {"..\n..\n\n..\n..\n", ".,.\n.,.\n,\n.,.\n.,.\n", ".,.\n,\n.,.,.\n",
                           "..\n\n...\n", "1 2\n.,.\n,\n1 2\n.,.\n"}) {
    const Reading reading = read(text);
    EXPECT_EQ(reading.boards.size(), 2U) << text;
    EXPECT_EQ(reading.remarks + reading.error, "(no error)") << text;
  }
  EXPECT_EQ(read(".,X,\nX,.,\n").boards, std::vector{read_board(".X/X.")});
  EXPECT_TRUE(mentions(read(",.,X\n,X,.\n,.,.\n").error, "empty cells at the edge"));
  EXPECT_EQ(read("3 2\n,.,X\n,X,.\n,.,.\n").boards, std::vector{read_board(".X/X./..")});
  EXPECT_EQ(read("oX/oo\n../..\n").boards, (std::vector{read_board("oX/oo"), read_board("../..")}));
}

TEST(Reader, OnlyASizeLineTellsAFirstRowOfDigitsFromAHeader) {
  const SymbolFlags digits{.open = "0", .wall = "1"};
  EXPECT_TRUE(mentions(read("0,1\n0,0\n1,0\n", digits).error, "f:1:1: line 1 could be cells"));
  EXPECT_EQ(read("3 2\n0,1\n0,0\n1,0\n", digits).boards, std::vector{read_board(".X/../X.")});
  EXPECT_EQ(read("2 2\n0,0\n1,0\n", digits).boards, std::vector{read_board("../X.")});
}

TEST(Reader, JoinedInputsAreAllRead) {
  for (const char* text : {"1\n.\n0\n1\nX\n0\n", "1\n.\n0\n0\nPart two\n1\nX\n",
                           "1\n1 1\n.\n1\n1 1\nX\n", ".\n0\nX\n0\nThe end\n"}) {
    const Reading reading = read(text);
    EXPECT_EQ(reading.boards, (std::vector{read_board("."), read_board("X")})) << text;
    EXPECT_EQ(reading.error, "(no error)") << text;
  }
  for (const std::string rest : {"oo*o", "######", "OO/OB/WW\n", "Sample Output\n5\n1\n5\n"})
    EXPECT_TRUE(mentions(read("1\n.\n0\n" + rest).error, rest[0] == 'O' ? "symbol" : "remove it"));
}

TEST(Reader, StopsOnAnEndlessLine) {
  const auto dots = [](std::span<char> buffer) {
    std::ranges::fill(buffer, '.');
    return buffer.size();
  };
  EXPECT_TRUE(mentions(read_from(dots).error, "the line is longer than"));
}

TEST(Reader, AFlagDropsItsDefaultAndTakesItsSymbolsFromTheOthers) {
  EXPECT_EQ(read("1 3\nx.#\n", {.hole = "x"}).boards, std::vector{read_board("o.X")});
  EXPECT_TRUE(mentions(read("1 2\n*X\n", {.wall = "*"}).error, "unknown symbol 'X'"));
  EXPECT_TRUE(mentions(read("1\no\n").error, "write '.', 'X' or 'o'"));
  EXPECT_TRUE(mentions(read("01\n10\n\n", {.open = "0", .wall = "1"}).error, "digit symbols"));
  EXPECT_THROW(Symbols({.open = "a", .wall = "a"}), InputError);
}

TEST(Reader, ABlockWithASlashHasABoardOnEachLine) {
  const auto shapes = [](std::string_view text, const SymbolFlags& flags = {}) {
    const Reading reading = read(text, flags);
    EXPECT_EQ(reading.error, "(no error)");
    std::string all;
    for (const Board& board : reading.boards) all += to_string(board.shape()) + ' ';
    return all;
  };
  EXPECT_EQ(shapes("../..\n....\n....\n"), "2x2 1x4 1x4 ");
  EXPECT_EQ(shapes("board\n.....\nXXX./....\n"), "1x5 2x4 ");
  EXPECT_EQ(shapes("Week 3/4\n..\n..\n"), "2x2 ");
  EXPECT_EQ(shapes("..\n..\n\n.o\n...\n..../\n\n..\n..\n0\n./."), "2x2 1x2 1x3 1x4 2x2 2x1 ");
  EXPECT_EQ(shapes("./\n..\n", {.wall = "/"}), "2x2 ");
}

}  // namespace firenet
