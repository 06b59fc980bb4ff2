// Numbers as users type and read them.
// This folder writes and reads text that has nothing to do with boards: numbers, which are here,
// Unicode, rows as CSV or JSON, and charts.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/system/message.hpp"

namespace firenet {

// Each parser takes plain decimal text only, and throws an InputError that starts with `what`.
std::uint64_t parse_integer(std::string_view text, const Message& what, std::uint64_t min = 0,
                            std::uint64_t max = UINT64_MAX);
double parse_decimal(std::string_view text, const Message& what, double min, double max);

std::string with_commas(std::string digits);   // "65,536"
std::string with_commas(std::uint64_t value);  // "65,536"
std::string plural(std::string_view noun);     // "boards", "polyominoes"
// "1 board", "2 boards"
std::string counted(std::uint64_t count, std::string_view one, std::string_view many = {});
std::string format_bytes(double bytes);      // "16.0 MiB"
std::string format_seconds(double seconds);  // "12.3 ms", "2 h 05 min"
std::string format_rate(double per_second);  // "1.25 G"
std::string format_ratio(double ratio);      // "1.25x", "1,250x"

}  // namespace firenet
