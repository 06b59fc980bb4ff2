#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>

#include "text/decoder.hpp"

namespace firenet {

// Spaces of every kind, and the byte order marks that joining files leaves inside a text.
constexpr bool is_blank(char32_t c) {
  if (c < 0x80) return c == ' ' || c == '\t' || c == '\v' || c == '\f';
  return c == 0xa0 || (c >= 0x2000 && c <= 0x200b) || c == 0x202f || c == 0x205f || c == 0x3000 ||
         c == 0xfeff;
}

// A line that is not blank. Lines count from 1.
struct Line {
  std::u32string text;
  std::uint64_t number = 0;
  bool follows_blank = false;

  // The offset of the first character that is not blank.
  std::size_t indent() const;
};

// Splits a text into lines, at any kind of line end, and drops the blank ones. A last Ctrl-Z ends
// the text. Control characters and endless lines are errors.
class LineReader {
 public:
  LineReader(ByteSource source, std::string name);

  // The line `ahead` lines after the current one, or null past the end. It lasts until advance().
  const Line* peek(std::size_t ahead = 0);
  // Drops the current line, which peek() must have returned.
  void advance();

  // "name:line:column: message". Offsets count from 0, and columns from 1.
  std::string locate(std::uint64_t line, std::size_t offset, std::string_view message) const;
  [[noreturn]] void fail(std::uint64_t line, std::size_t offset, std::string_view cause) const;

 private:
  bool has_text();
  bool read_any_line(std::u32string& text);
  void read_after_ctrl_z(std::size_t offset);

  Decoder decoder_;
  std::string name_;
  std::u32string decoded_;
  std::size_t used_ = 0;
  bool after_return_ = false;
  std::uint64_t lines_read_ = 0;
  std::deque<Line> ahead_;
  std::u32string spare_;  // The memory of the last line, for the next.
};

}  // namespace firenet
