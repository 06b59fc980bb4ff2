// Bytes to characters, by ICU.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

struct UConverter;

namespace firenet {

// What bytes that do not decode become.
inline constexpr char32_t kUndecoded = 0xfffd;

// Fills the start of a buffer and returns how much: 0 at the end of the input.
using ByteSource = std::function<std::size_t(std::span<char>)>;

// The text must outlive the source.
ByteSource bytes_of(std::string_view text);

// The encoding is that of the byte order mark, or else UTF-8.
class Decoder {
 public:
  explicit Decoder(ByteSource source);

  // Replaces the text by the next code units, perhaps none. False once the input has ended.
  bool read_into(std::u16string& text);
  const char* encoding() const { return encoding_; }

 private:
  ByteSource source_;
  std::string bytes_;
  bool ended_ = false;
  const char* encoding_ = "UTF-8";
  std::unique_ptr<UConverter, void (*)(UConverter*)> converter_;
};

// In NFKC, where full-width forms, the ellipsis and no-break spaces are plain ASCII. Invisible
// marks, such as the variation selector of an emoji, are dropped.
std::u32string normalised(std::u16string_view text);
std::u32string from_utf8(std::string_view bytes);  // Normalised too.
std::string to_utf8(char32_t character);
// A whole text, as a Decoder reads it.
std::string recoded_as_utf8(std::string_view bytes);

}  // namespace firenet
