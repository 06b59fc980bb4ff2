// A number is its length and then its bytes, the highest first. A length up to 126 takes one byte,
// from kZero up. A longer one is kLong and four bytes. All bits of a negative number are flipped.
#include "boards/measure/value.hpp"

#include <bit>
#include <string_view>

namespace firenet {
namespace {

constexpr std::size_t kZero = 0x80;
constexpr std::size_t kLong = 0xff;

void append_bytes(std::string& bytes, std::uint64_t number, int count) {
  while (count-- > 0) bytes += static_cast<char>(number >> 8 * count);
}

std::string flipped(std::string bytes) {
  for (char& byte : bytes) byte = static_cast<char>(~byte);
  return bytes;
}

std::string packed(const mpz_class& number) {
  std::string digits(mpz_sizeinbase(number.get_mpz_t(), 256), '\0');
  std::size_t length = 0;
  mpz_export(digits.data(), &length, 1, 1, 1, 0, number.get_mpz_t());
  std::string bytes(1, static_cast<char>(std::min(kZero + length, kLong)));
  if (kZero + length >= kLong) append_bytes(bytes, length, 4);
  bytes.append(digits, 0, length);
  return number < 0 ? flipped(bytes) : bytes;
}

// Takes the first number off.
mpz_class unpacked(std::string_view& bytes) {
  const bool is_negative = static_cast<std::uint8_t>(bytes[0]) < kZero;
  const auto take = [&](std::size_t count) {
    std::string digits(bytes.substr(0, count));
    bytes.remove_prefix(count);
    if (is_negative) digits = flipped(digits);
    mpz_class number;
    mpz_import(number.get_mpz_t(), count, 1, 1, 1, 0, digits.data());
    return number;
  };
  const std::size_t head = take(1).get_ui();
  const mpz_class size = take(head == kLong ? take(4).get_ui() : head - kZero);
  return is_negative ? mpz_class(-size) : size;
}

}  // namespace

Value::Value(const std::vector<mpz_class>& numbers) {
  for (const mpz_class& number : numbers) bytes_ += packed(number);
}

void Value::push_back(std::int64_t number) {
  if (number < 0) {
    bytes_ += packed(number);
    return;
  }
  const int length = (71 - std::countl_zero(static_cast<std::uint64_t>(number))) / 8;
  bytes_ += static_cast<char>(kZero + length);
  append_bytes(bytes_, number, length);
}

std::vector<mpz_class> Value::numbers() const {
  std::vector<mpz_class> all;
  for (std::string_view left = bytes_; !left.empty();) all.push_back(unpacked(left));
  return all;
}

std::string to_string(const Value& value) {
  std::string text;
  for (const mpz_class& number : value.numbers())
    text += (text.empty() ? "" : " ") + number.get_str();
  return text;
}

}  // namespace firenet
