#include "text/decoder.hpp"

#include <bit>

namespace firenet {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kChunkBytes = 1 << 16;
constexpr char32_t kReplacement = 0xfffd;
constexpr char32_t kLastCharacter = 0x10ffff;

constexpr bool is_high_surrogate(char32_t unit) { return unit >> 10 == 0xd800 >> 10; }
constexpr bool is_low_surrogate(char32_t unit) { return unit >> 10 == 0xdc00 >> 10; }
constexpr bool is_character(char32_t value) {
  return value <= kLastCharacter && !is_high_surrogate(value) && !is_low_surrogate(value);
}

// Decodes the sequence that `bytes` starts with, or else its first byte. Returns the bytes used.
std::size_t decode_sequence(std::string_view bytes, char32_t& character) {
  constexpr char32_t kFirstOfLength[] = {0, 0, 0x80, 0x800, 0x10000};
  const auto lead = static_cast<unsigned char>(bytes[0]);
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  character = lead;
  if (length < 2 || length > 4 || length > bytes.size()) return 1;
  char32_t value = lead & (0x7f >> length);
  for (const char byte : bytes.substr(1, length - 1)) {
    if ((byte & 0xc0) != 0x80) return 1;
    value = (value << 6) | (byte & 0x3f);
  }
  if (value < kFirstOfLength[length] || !is_character(value)) return 1;
  character = value;
  return length;
}

// Returns the bytes used. Unless the input has ended, it keeps back a sequence that is cut short.
std::size_t decode_utf8(std::string_view bytes, bool ended, std::u32string& text) {
  std::size_t size = text.size();
  text.resize(size + bytes.size());
  std::size_t used = 0;
  while (used < bytes.size()) {
    const auto lead = static_cast<unsigned char>(bytes[used]);
    if (lead < 0x80) {
      text[size++] = lead;
      ++used;
    } else if (!ended && used + std::countl_one(lead) > bytes.size()) {
      break;
    } else {
      used += decode_sequence(bytes.substr(used), text[size++]);
    }
  }
  text.resize(size);
  return used;
}

}  // namespace

ByteSource bytes_of(std::string_view text) {
  return [text](std::span<char> buffer) mutable {
    const std::size_t count = text.copy(buffer.data(), buffer.size());
    text.remove_prefix(count);
    return count;
  };
}

bool Decoder::read_into(std::u32string& text) {
  if (ended_) return false;
  fill();
  if (unit_bytes_ == 0) detect_encoding();
  bytes_.erase(0, unit_bytes_ == 1 ? decode_utf8(bytes_, ended_, text) : decode_units(text));
  // A lone Ctrl-Z byte is what DOS `copy` appends, whatever the encoding.
  if (ended_ && !bytes_.empty() && bytes_ != "\x1a") text += kReplacement;
  return true;
}

void Decoder::fill() {
  char chunk[kChunkBytes];
  const std::size_t count = source_(chunk);
  bytes_.append(chunk, count);
  ended_ = count == 0;
}

void Decoder::detect_encoding() {
  // Someone who types "4" and a line end must not be kept waiting for the length of a longer mark.
  const bool may_be_mark = static_cast<signed char>(bytes_[0]) <= 0;
  while (!ended_ && bytes_.size() < (may_be_mark ? 4 : 2)) fill();
  const bool has_one_zero = bytes_.size() >= 2 && (bytes_[0] == 0) != (bytes_[1] == 0);
  if (bytes_.starts_with("\xff\xfe\0\0"sv) || bytes_.starts_with("\0\0\xfe\xff"sv)) {
    unit_bytes_ = 4;
  } else if (bytes_.starts_with("\xff\xfe") || bytes_.starts_with("\xfe\xff") || has_one_zero) {
    unit_bytes_ = 2;
  } else {
    unit_bytes_ = 1;
  }
  big_endian_ = bytes_[0] == 0 || bytes_.starts_with("\xfe\xff");
  if (bytes_.starts_with("\xef\xbb\xbf")) bytes_.erase(0, 3);
  if (unit_bytes_ > 1 && unit_at(0) == 0xfeff) bytes_.erase(0, unit_bytes_);
}

char32_t Decoder::unit_at(std::size_t offset) const {
  char32_t unit = 0;
  for (std::size_t i = 0; i < unit_bytes_; ++i) {
    const char byte = bytes_[offset + (big_endian_ ? i : unit_bytes_ - 1 - i)];
    unit = (unit << 8) | static_cast<unsigned char>(byte);
  }
  return unit;
}

std::size_t Decoder::decode_units(std::u32string& text) const {
  std::size_t used = 0;
  for (; used + unit_bytes_ <= bytes_.size(); used += unit_bytes_) {
    char32_t value = unit_at(used);
    if (unit_bytes_ == 2 && is_high_surrogate(value)) {
      if (used + 4 > bytes_.size()) break;
      if (is_low_surrogate(unit_at(used + 2))) {
        used += 2;
        value = 0x10000 + ((value & 0x3ff) << 10) + (unit_at(used) & 0x3ff);
      }
    }
    text += is_character(value) ? value : kReplacement;
  }
  return used;
}

std::u32string from_utf8(std::string_view bytes) {
  std::u32string text;
  decode_utf8(bytes, true, text);
  return text;
}

std::string to_utf8(char32_t character) {
  if (character < 0x80) return {static_cast<char>(character)};
  const int length = character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
  std::string bytes(length, 0);
  for (int i = length - 1; i > 0; --i, character >>= 6) {
    bytes[i] = static_cast<char>(0x80 | (character & 0x3f));
  }
  bytes[0] = static_cast<char>((0xff00 >> length) | character);
  return bytes;
}

}  // namespace firenet
