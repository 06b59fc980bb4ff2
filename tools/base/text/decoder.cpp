#include "base/text/decoder.hpp"

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <firenet/error.hpp>

namespace firenet {
namespace {

constexpr std::size_t kChunkBytes = 1 << 16;
constexpr std::size_t kLongestMark = 5;

void check_icu(UErrorCode status) {
  if (U_FAILURE(status) != 0)
    throw InputError(std::string("cannot decode the text: ") + u_errorName(status));
}

std::u32string normalised(const icu::UnicodeString& text) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* nfkc = icu::Normalizer2::getNFKCInstance(status);
  check_icu(status);
  const icu::UnicodeString plain = nfkc->normalize(text, status);
  std::u32string characters(plain.countChar32(), 0);
  plain.toUTF32(reinterpret_cast<UChar32*>(characters.data()),
                static_cast<std::int32_t>(characters.size()), status);
  check_icu(status);
  // The two zero-width spaces still set things apart.
  std::erase_if(characters, [](char32_t c) {
    return c != 0x200b && c != 0xfeff &&
           u_hasBinaryProperty(static_cast<UChar32>(c), UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0;
  });
  return characters;
}

}  // namespace

ByteSource bytes_of(std::string_view text) {
  return [text](std::span<char> buffer) mutable {
    const std::size_t count = text.copy(buffer.data(), buffer.size());
    text.remove_prefix(count);
    return count;
  };
}

Decoder::Decoder(ByteSource source)
    : source_(std::move(source)), bytes_(kChunkBytes, 0), converter_(nullptr, ucnv_close) {}

bool Decoder::read_into(std::u16string& text) {
  if (ended_) return false;
  std::size_t size = 0;
  // A mark needs its bytes together, but someone who has typed a short line must not be kept
  // waiting.
  do {
    const std::size_t count = source_(std::span(bytes_).subspan(size));
    size += count;
    ended_ = count == 0;
  } while (!converter_ && !ended_ && size < kLongestMark && bytes_[size - 1] != '\n');

  UErrorCode status = U_ZERO_ERROR;
  std::int32_t mark = 0;
  if (!converter_) {
    const char* marked =
        ucnv_detectUnicodeSignature(bytes_.data(), static_cast<std::int32_t>(size), &mark, &status);
    if (marked != nullptr) encoding_ = marked;
    converter_.reset(ucnv_open(encoding_, &status));
  }
  text.resize(2 * size + 16);
  const char* from = bytes_.data() + mark;
  char16_t* to = text.data();
  ucnv_toUnicode(converter_.get(), &to, to + text.size(), &from, bytes_.data() + size, nullptr,
                 static_cast<UBool>(ended_), &status);
  check_icu(status);
  text.resize(to - text.data());
  return true;
}

std::u32string normalised(std::u16string_view text) {
  return normalised(icu::UnicodeString(text.data(), static_cast<std::int32_t>(text.size())));
}

std::u32string from_utf8(std::string_view bytes) {
  return normalised(
      icu::UnicodeString::fromUTF8({bytes.data(), static_cast<std::int32_t>(bytes.size())}));
}

std::string recoded_as_utf8(std::string_view bytes) {
  Decoder decoder(bytes_of(bytes));
  icu::UnicodeString text;
  for (std::u16string more; decoder.read_into(more);)
    text.append(more.data(), static_cast<std::int32_t>(more.size()));
  std::string recoded;
  return text.toUTF8String(recoded);
}

std::string to_utf8(char32_t character) {
  std::string bytes;
  icu::UnicodeString(static_cast<UChar32>(character)).toUTF8String(bytes);
  return bytes;
}

}  // namespace firenet
