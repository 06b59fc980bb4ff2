#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace firenet {

// Fills the start of a buffer and returns how much: 0 at the end of the input.
using ByteSource = std::function<std::size_t(std::span<char>)>;

// The text must outlive the source.
ByteSource bytes_of(std::string_view text);

// Turns bytes into characters. UTF-16 and UTF-32 are known by their byte order mark, and UTF-16
// also by the zero byte in its first character. All else is UTF-8, in which a stray byte counts as
// Latin-1, since that is how old editors save a no-break space or a title.
class Decoder {
 public:
  explicit Decoder(ByteSource source) : source_(std::move(source)) {}

  // Appends the next characters, perhaps none. False once the input has ended.
  bool read_into(std::u32string& text);

 private:
  void fill();
  void detect_encoding();
  char32_t unit_at(std::size_t offset) const;
  std::size_t decode_units(std::u32string& text) const;

  ByteSource source_;
  std::string bytes_;  // Read, and not yet decoded.
  bool ended_ = false;
  std::size_t unit_bytes_ = 0;  // 0 until the encoding is known.
  bool big_endian_ = false;
};

std::u32string from_utf8(std::string_view bytes);
std::string to_utf8(char32_t character);

}  // namespace firenet
