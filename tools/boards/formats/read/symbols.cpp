#include "boards/formats/read/symbols.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <unicode/uchar.h>

#include "boards/formats/read/line_reader.hpp"

namespace firenet {

namespace {

// Emoji that are joined, or a sign such as U+2122, which is read as "TM". An ellipsis is three
// dots.
bool has_compound(std::string_view symbols) {
  for (std::size_t at = 0, end = 0; at < symbols.size(); at = end) {
    for (++end; end < symbols.size() && (symbols[end] & 0xc0) == 0x80;) ++end;
    const std::u32string read = from_utf8(symbols.substr(at, end - at));
    if (read.size() > 1 && read != U"...") return true;
  }
  return symbols.find(to_utf8(0x200d)) != std::string_view::npos;
}

// An accent, a skin tone or half a flag, each of which would become a cell of its own.
bool is_part_of_symbol(char32_t c) {
  return std::ranges::any_of(
      std::array{UCHAR_GRAPHEME_EXTEND, UCHAR_EMOJI_MODIFIER, UCHAR_REGIONAL_INDICATOR},
      [&](UProperty kind) { return u_hasBinaryProperty(static_cast<UChar32>(c), kind) != 0; });
}

}  // namespace

Symbols::Symbols(const SymbolFlags& flags) {
  ascii_.fill(kNoCell);
  define_flag({"open"}, flags.open, Cell::open);
  define_flag({"wall"}, flags.wall, Cell::wall);
  define_flag({"hole"}, flags.hole, Cell::hole);
  if (!flags.open && !cell_of('.')) define('.', Cell::open);
  for (const char32_t symbol : {'X', 'x', '#'}) {
    if (!flags.wall && !cell_of(symbol)) define(symbol, Cell::wall);
  }
}

void Symbols::define(char32_t symbol, Cell cell) {
  if (symbol < ascii_.size()) {
    ascii_[symbol] = static_cast<std::uint8_t>(cell);
  } else {
    others_[symbol] = cell;
  }
}

void Symbols::define_flag(const Mention& flag, const std::optional<std::string>& symbols,
                          Cell cell) {
  if (!symbols) return;
  if (from_utf8(*symbols).empty()) throw input_error("{} needs at least one symbol", flag);
  for (const char32_t symbol : from_utf8(*symbols)) {
    if (symbol < ' ' || is_blank(symbol))
      throw input_error("{} cannot take a blank: blanks in a row are ignored", flag);
    if (is_part_of_symbol(symbol) || has_compound(*symbols))
      throw input_error(
          "a symbol of {} is made of several characters; replace it by one, in the file too", flag);
    if (symbol == kUndecoded) throw input_error("the symbols of {} are not UTF-8", flag);
    if (cell_of(symbol).value_or(cell) != cell) {
      throw input_error("{} is given to {} and to another flag; a symbol has one meaning",
                        quote_symbol(symbol), flag);
    }
    define(symbol, cell);
  }
}

bool Symbols::has_digits() const {
  for (char32_t digit = '0'; digit <= '9'; ++digit) {
    if (cell_of(digit)) return true;
  }
  return false;
}

std::string quote_symbol(char32_t symbol) {
  if (symbol < 0x7f) return fmt::format("'{}'", to_utf8(symbol));
  const std::string code = fmt::format("U+{:04X}", std::uint32_t{symbol});
  return symbol < 0xa0 ? code : fmt::format("'{}' ({})", to_utf8(symbol), code);
}

}  // namespace firenet
