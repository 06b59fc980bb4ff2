#include "formats/read/line_reader.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <firenet/error.hpp>
#include <firenet/shape.hpp>

namespace firenet {
namespace {

// Room for the longest row, with spaces between its cells and padding around them.
constexpr std::size_t kMaxLineLength = std::size_t{10} * kMaxSide;
constexpr char32_t kCtrlZ = 0x1a;

constexpr bool is_line_end(char32_t c) {
  return c == '\n' || c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029;
}

constexpr bool is_text(char32_t c) { return c < ' ' ? is_blank(c) : c < 0x85 || !is_line_end(c); }

}  // namespace

std::size_t Line::indent() const {
  return std::ranges::find_if_not(text, [](char32_t c) { return is_blank(c); }) - text.begin();
}

LineReader::LineReader(ByteSource source, std::string name)
    : decoder_(std::move(source)), name_(std::move(name)) {}

const Line* LineReader::peek(std::size_t ahead) {
  while (ahead_.size() <= ahead) {
    Line line{std::move(spare_)};
    for (;; line.follows_blank = true) {
      if (!read_any_line(line.text)) return nullptr;
      if (line.indent() < line.text.size()) break;
    }
    line.number = lines_read_;
    ahead_.push_back(std::move(line));
  }
  return &ahead_[ahead];
}

void LineReader::advance() {
  spare_ = std::move(ahead_.front().text);
  ahead_.pop_front();
}

std::string LineReader::locate(std::uint64_t line, std::size_t offset,
                               std::string_view message) const {
  return fmt::format("{}:{}:{}: {}", name_, line, offset + 1, message);
}

void LineReader::fail(std::uint64_t line, std::size_t offset, std::string_view cause) const {
  throw InputError(locate(line, offset, cause));
}

bool LineReader::has_text() {
  while (used_ == decoded_.size()) {
    decoded_.clear();
    used_ = 0;
    if (!decoder_.read_into(decoded_)) return false;
  }
  return true;
}

bool LineReader::read_any_line(std::u32string& text) {
  text.clear();
  if (std::exchange(after_return_, false) && has_text() && decoded_[used_] == '\n') ++used_;
  if (!has_text()) return false;
  ++lines_read_;
  while (has_text()) {
    const std::size_t start = used_;
    while (used_ < decoded_.size() && is_text(decoded_[used_])) ++used_;
    text.append(decoded_, start, used_ - start);
    if (text.size() > kMaxLineLength) {
      fail(lines_read_, kMaxLineLength,
           fmt::format("the line is longer than {} characters; a row has at most {} cells",
                       kMaxLineLength, kMaxSide));
    }
    if (used_ == decoded_.size()) continue;

    const char32_t stop = decoded_[used_++];
    after_return_ = stop == '\r';
    if (stop == kCtrlZ) {
      read_after_ctrl_z(text.size());
    } else if (!is_line_end(stop)) {
      fail(lines_read_, text.size(),
           fmt::format("this is a binary file, not text: it has the control character 0x{:02x}",
                       std::uint32_t{stop}));
    }
    break;
  }
  return true;
}

void LineReader::read_after_ctrl_z(std::size_t offset) {
  while (has_text()) {
    const char32_t c = decoded_[used_++];
    if (c != kCtrlZ && !is_blank(c) && !is_line_end(c)) {
      fail(lines_read_, offset, "a Ctrl-Z may only end a file, but text follows this one");
    }
  }
}

}  // namespace firenet
