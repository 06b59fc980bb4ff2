#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include <firenet/board.hpp>

#include "base/system/message.hpp"

namespace firenet {

// The symbols of each class of cell, in UTF-8, where the user gave any.
struct SymbolFlags {
  std::optional<std::string> open = std::nullopt;
  std::optional<std::string> wall = std::nullopt;
  std::optional<std::string> hole = std::nullopt;
};

// Which characters stand for which cells. By default `.` is open, and `X`, `x` and `#` are walls. A
// flag drops the default of its own class, and takes its symbols out of the other defaults.
class Symbols {
 public:
  // Throws InputError for an empty flag, a blank symbol, or a symbol in two flags.
  explicit Symbols(const SymbolFlags& flags = {});

  std::optional<Cell> cell_of(char32_t symbol) const {
    if (symbol < ascii_.size())
      return ascii_[symbol] == kNoCell ? std::nullopt
                                       : std::optional(static_cast<Cell>(ascii_[symbol]));
    const auto found = others_.find(symbol);
    return found == others_.end() ? std::nullopt : std::optional(found->second);
  }

  // Fills `cells`, if the text has nothing but symbols of ASCII.
  bool read_plain(std::u16string_view text, Cell* __restrict cells) const {
    unsigned all_codes = 0;
    unsigned all_units = 0;
    for (const char16_t unit : text) {
      const std::uint8_t code = ascii_[unit % ascii_.size()];
      *cells++ = static_cast<Cell>(code);
      all_codes |= code;
      all_units |= unit;
    }
    return all_codes < kNoCell && all_units < ascii_.size();
  }
  bool has_digits() const;

 private:
  void define(char32_t symbol, Cell cell);
  void define_flag(const Mention& flag, const std::optional<std::string>& symbols, Cell cell);

  static constexpr std::uint8_t kNoCell = 4;
  std::array<std::uint8_t, 128> ascii_;  // A Cell, or that.
  std::map<char32_t, Cell> others_;
};

// For messages: 'x', or '×' (U+00D7).
std::string quote_symbol(char32_t symbol);

}  // namespace firenet
