#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "base/system/message.hpp"
#include "base/text/decoder.hpp"
#include "boards/formats/read/symbols.hpp"

namespace firenet {

// What a comma or a semicolon that is no symbol becomes.
inline constexpr char32_t kFieldEnd = 0x1f;

// Spaces, and the invisible characters that pasting and joining files leave inside a text.
constexpr bool is_blank(char32_t c) {
  return c == ' ' || c == '\t' || c == '\v' || c == '\f' || c == kFieldEnd || c == 0x200b ||
         c == 0xfeff;
}

// A line that is not blank. Lines count from 1.
struct Line {
  std::u32string text;
  std::uint64_t number = 0;
  bool follows_blank = false;
  bool had_decimals = false;  // Such as 1.0, so it is no size line.
  bool was_quoted = false;    // As the one field of a spreadsheet's row.

  // The offset of the first character that is not blank.
  std::size_t indent() const;
};

// Splits a text into normalised lines, at any kind of line end, and drops blank lines and code
// fences. A last Ctrl-Z ends the text. Control characters and endless lines are errors.
class LineReader {
 public:
  // The symbols tell which punctuation is only that.
  LineReader(ByteSource source, std::string name, const Symbols& symbols);

  // The line `ahead` lines after the current one, or null past the end. It lasts until advance().
  const Line* peek(std::size_t ahead = 0);
  // Drops the current line, which peek() must have returned.
  void advance();

  // The quick way past a line of that length, for a caller that knows each of its characters to be
  // plain. The first is empty unless the current line is such a one, and is at hand as it came.
  std::u16string_view peek_raw(std::size_t length) {
    if (!ahead_.empty() || empty_lines_due_ > 0) return {};
    if (after_return_ && used_ < decoded_.size() && decoded_[used_] == '\n') finish_line_end();
    if (after_return_ || used_ + length >= decoded_.size()) return {};
    const char16_t end = decoded_[used_ + length];
    return end == '\n' || end == '\r' ? std::u16string_view(&decoded_[used_], length)
                                      : std::u16string_view();
  }
  // Returns the line's number.
  std::uint64_t advance_raw(std::size_t length) {
    after_return_ = decoded_[used_ + length] == '\r';
    used_ += length + 1;
    return ++lines_read_;
  }

  // The last line that peek() had to read, as it came.
  std::u16string_view raw() const { return raw_; }
  const char* encoding() const { return decoder_.encoding(); }
  // The first line so far that has blanks and nothing else, or 0.
  std::uint64_t line_of_blanks() const { return line_of_blanks_; }

  // "name:line:column: ". Offsets count from 0, and columns from 1.
  std::string place(std::uint64_t line, std::size_t offset) const;
  Remark locate(std::uint64_t line, std::size_t offset, const Remark& remark) const {
    return {remark.text, remark.level, place(line, offset)};
  }
  [[noreturn]] void fail(std::uint64_t line, std::size_t offset, const Message& cause) const;

 private:
  bool has_text();
  void finish_line_end();
  bool read_any_line();
  void read_after_ctrl_z();
  void take_line(std::u32string& text) const;
  void refuse_decimal_commas() const;
  void drop_export_marks(Line& line) const;

  Decoder decoder_;
  std::string name_;
  bool has_whole_numbers_;  // As its symbols.
  std::u32string punctuation_;
  std::u16string decoded_;
  std::size_t used_ = 0;
  bool after_return_ = false;
  std::uint64_t empty_lines_due_ = 0;
  std::uint64_t lines_read_ = 0;
  std::uint64_t line_of_blanks_ = 0;
  std::u16string raw_;  // The last line, as it came.
  std::deque<Line> ahead_;
  std::vector<std::u32string> spares_;  // The memory of past lines, for the next ones.
};

}  // namespace firenet
