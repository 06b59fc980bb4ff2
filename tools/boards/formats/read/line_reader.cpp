#include "boards/formats/read/line_reader.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <firenet/shape.hpp>

namespace firenet {
namespace {

// Room for the longest row, with spaces between its cells and padding around them.
constexpr std::size_t kMaxLineLength = std::size_t{10} * kMaxSide;
constexpr char32_t kCtrlZ = 0x1a;

constexpr bool is_line_end(char32_t c) {
  return c == '\n' || c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029;
}

constexpr bool is_text(char32_t c) {
  return c < ' ' ? is_blank(c) && c != kFieldEnd : c < 0x85 || !is_line_end(c);
}

// How many of the first characters are text. Long rows are passed a block at a time.
std::size_t length_of_text(std::u16string_view units) {
  constexpr std::size_t kBlock = 32;
  std::size_t length = 0;
  for (; length + kBlock <= units.size(); length += kBlock) {
    char16_t is_rare = 0;
    for (const char16_t c : units.substr(length, kBlock))
      is_rare |= static_cast<char16_t>((c < ' ') | (c > 0x7f));
    if (is_rare != 0) break;
  }
  while (length < units.size() && is_text(units[length])) ++length;
  return length;
}

}  // namespace

std::size_t Line::indent() const {
  return std::ranges::find_if_not(text, [](char32_t c) { return is_blank(c); }) - text.begin();
}

LineReader::LineReader(ByteSource source, std::string name, const Symbols& symbols)
    : decoder_(std::move(source)),
      name_(std::move(name)),
      has_whole_numbers_(symbols.has_digits() && !symbols.cell_of('.')) {
  for (const char32_t c : std::u32string_view(U",;\"`")) {
    if (!symbols.cell_of(c)) punctuation_ += c;
  }
}

const Line* LineReader::peek(std::size_t ahead) {
  while (ahead_.size() <= ahead) {
    if (spares_.empty()) spares_.emplace_back();
    Line line{std::move(spares_.back())};
    spares_.pop_back();
    for (;; line.follows_blank = true) {
      if (!read_any_line()) return nullptr;
      refuse_decimal_commas();
      take_line(line.text);
      drop_export_marks(line);
      const std::u32string_view rest = std::u32string_view(line.text).substr(line.indent());
      const bool is_fence = rest.starts_with(U"```") && punctuation_.ends_with('`');
      const bool names_separator = lines_read_ == 1 && rest.starts_with(U"sep=");  // For Excel.
      if (!rest.empty() && !is_fence && !names_separator) break;
      if (rest.empty() && !line.text.empty() && line_of_blanks_ == 0) line_of_blanks_ = lines_read_;
    }
    line.number = lines_read_;
    ahead_.push_back(std::move(line));
  }
  return &ahead_[ahead];
}

void LineReader::advance() {
  spares_.push_back(std::move(ahead_.front().text));
  ahead_.pop_front();
}

std::string LineReader::place(std::uint64_t line, std::size_t offset) const {
  return fmt::format("{}:{}:{}: ", name_, line, offset + 1);
}

void LineReader::fail(std::uint64_t line, std::size_t offset, const Message& cause) const {
  throw input_error("{}{}", place(line, offset), cause);
}

bool LineReader::has_text() {
  while (used_ == decoded_.size()) {
    if (!decoder_.read_into(decoded_)) return false;
    used_ = 0;
  }
  return true;
}

// Any number of CRs before an LF are one line end, as from a file that was converted twice.
void LineReader::finish_line_end() {
  if (!std::exchange(after_return_, false)) return;
  for (; has_text() && decoded_[used_] == '\r'; ++used_) ++empty_lines_due_;
  if (!has_text() || decoded_[used_] != '\n') return;
  ++used_;
  empty_lines_due_ = 0;
}

bool LineReader::read_any_line() {
  raw_.clear();
  finish_line_end();
  if (!has_text()) return false;
  ++lines_read_;
  if (empty_lines_due_ > 0) {
    --empty_lines_due_;
    return true;
  }
  while (has_text()) {
    const std::size_t length = length_of_text(std::u16string_view(decoded_).substr(used_));
    raw_.append(decoded_, used_, length);
    used_ += length;
    if (raw_.size() > kMaxLineLength) {
      fail(lines_read_, kMaxLineLength,
           fmt::format("the line is longer than {} characters; a row has at most {} cells",
                       kMaxLineLength, kMaxSide));
    }
    if (used_ == decoded_.size()) continue;

    const char32_t stop = decoded_[used_++];
    after_return_ = stop == '\r';
    if (stop == kCtrlZ) {
      read_after_ctrl_z();
    } else if (!is_line_end(stop)) {
      fail(lines_read_, raw_.size(),
           fmt::format(
               "this is a binary file, not text: it has the control character 0x{:02x}{}",
               std::uint32_t{stop},
               stop == 0 ? ". If it is UTF-16 without a byte order mark, save it as UTF-8" : ""));
    }
    break;
  }
  return true;
}

void LineReader::read_after_ctrl_z() {
  while (has_text()) {
    const char32_t c = decoded_[used_++];
    if (c != kCtrlZ && !is_blank(c) && !is_line_end(c)) {
      fail(lines_read_, raw_.size(), "a Ctrl-Z may only end a file, but text follows this one");
    }
  }
}

// "1,0;0,0" is two cells, but would be read as four.
void LineReader::refuse_decimal_commas() const {
  const std::size_t comma = has_whole_numbers_ ? raw_.find(u",0") : std::u16string::npos;
  if (comma == std::u16string::npos || comma == 0 || raw_[comma - 1] < '0' ||
      raw_[comma - 1] > '9' || punctuation_.find(',') == std::u32string::npos)
    return;
  const bool is_in_quotes =
      comma == 2 && raw_[0] == '"' && raw_.find(u"\",\"") != std::u16string::npos;
  if (is_in_quotes || raw_.find_first_of(u";\t") != std::u16string::npos)
    fail(lines_read_, comma, "this looks like a decimal comma; save the cells as whole numbers");
}

// The quotes around a row that is one field, and the zeros that numpy.savetxt puts after a digit.
void LineReader::drop_export_marks(Line& line) const {
  std::u32string& text = line.text;
  line.had_decimals = false;
  line.was_quoted = text.starts_with('"') && text.find('"', 1) == text.size() - 1 &&
                    punctuation_.find('"') != std::u32string::npos;
  if (line.was_quoted) text = text.substr(1, text.size() - 2);
  if (!has_whole_numbers_ || text.find_first_of(U".+") == std::u32string::npos) return;
  std::u32string plain;
  for (std::u32string_view rest = text; !rest.empty();) {
    plain += rest[0];
    rest.remove_prefix(1);
    if (plain.back() < '0' || plain.back() > '9') continue;
    std::u32string_view after = rest;
    if (rest.starts_with(U".0"))
      after.remove_prefix(std::min(rest.find_first_not_of('0', 1), rest.size()));
    if (after.starts_with(U"e+00") || after.starts_with(U"E+00")) after.remove_prefix(4);
    if (after.empty() || is_blank(after[0])) rest = after;
  }
  line.had_decimals = plain != text;
  text = plain;
}

// Quotes count as punctuation only in a line of fields, as a spreadsheet writes them.
void LineReader::take_line(std::u32string& text) const {
  text.resize(raw_.size());
  // Without comparisons, which the compiler would merge into a test that it cannot vectorise.
  char16_t all_bits = 0;
  std::int16_t least_difference = 1;
  for (char32_t* wide = text.data(); const char16_t c : std::u16string_view(raw_)) {
    *wide++ = c;
    all_bits |= c;
    for (const char16_t separator : {u',', u';', u'\t'})
      least_difference = std::min(least_difference, static_cast<std::int16_t>(c ^ separator));
  }
  if (all_bits <= 0x7f && least_difference != 0) return;
  text = normalised(raw_);
  const bool has_fields = text.find_first_of(U",;\t") != std::u32string::npos;
  for (char32_t& c : text) {
    if (has_fields && c != '`' && punctuation_.find(c) != std::u32string::npos)
      c = c == '"' ? ' ' : kFieldEnd;
  }
}

}  // namespace firenet
