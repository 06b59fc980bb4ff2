#include "base/text/svg_canvas.hpp"

#include <array>

#include <fmt/format.h>

#include "base/text/printable.hpp"

namespace firenet {

std::string xml_text(std::string_view words) {
  std::string safe;
  for (const char c : printable(words)) {
    safe += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : std::string(1, c);
  }
  return safe;
}

void SvgCanvas::add_text(double x, double y, std::string_view words, std::string_view attributes) {
  elements_ += fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" {}>{}</text>\n", x, y, attributes,
                           xml_text(words));
}

void SvgCanvas::text(double x, double y, std::string_view words, std::string_view anchor) {
  add_text(x, y, words, fmt::format(R"(text-anchor="{}")", anchor));
}

void SvgCanvas::upright_text(double x, double y, std::string_view words) {
  add_text(
      x, y, words,
      fmt::format(R"svg(text-anchor="middle" transform="rotate(-90 {:.1f} {:.1f})")svg", x, y));
}

void SvgCanvas::title(double x, double y, std::string_view words) {
  add_text(x, y, words, R"(font-size="14" font-weight="bold")");
}

void SvgCanvas::note(double x, double y, std::string_view words) {
  add_text(x, y, words, R"(font-size="11" fill="#555555")");
}

double SvgCanvas::footnotes(double top, double width, const std::vector<std::string>& notes) {
  const auto longest = static_cast<std::size_t>(width / 6.2);
  for (std::string_view rest : notes) {
    while (!rest.empty()) {
      const std::string_view words =
          rest.substr(0, rest.size() > longest ? rest.rfind(' ', longest) : rest.size());
      note(12, (top += 16) - 8, words);
      rest.remove_prefix(std::min(words.size() + 1, rest.size()));
    }
  }
  return top;
}

void SvgCanvas::line(double x1, double y1, double x2, double y2, std::string_view colour,
                     double width) {
  elements_ +=
      fmt::format("<path d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\" stroke=\"{}\" stroke-width=\"{}\"/>\n",
                  x1, y1, x2, y2, colour, width);
}

void SvgCanvas::marker(double x, double y, std::string_view colour, int style) {
  // A circle, a square, a triangle, a diamond, and a triangle on its tip.
  constexpr std::array kOutlines = {"m-4 0a4 4 0 0 0 8 0a4 4 0 0 0-8 0", "m-3.5-3.5h7v7h-7",
                                    "m0-5l4.5 8h-9", "m0-5l5 5l-5 5l-5-5", "m0 5l4.5-8h-9"};
  elements_ += fmt::format(
      "<path d=\"M{:.1f} {:.1f}{}z\" fill=\"{}\" stroke=\"{}\" stroke-width=\"1.5\"/>\n", x, y,
      kOutlines[style % kOutlines.size()], style % 2 == 0 ? colour : "white", colour);
}

void SvgCanvas::box(double x, double y, double width, double height, std::string_view colour) {
  elements_ += fmt::format(
      "<rect x=\"{:.2f}\" y=\"{:.2f}\" width=\"{:.2f}\" height=\"{:.2f}\" fill=\"{}\"/>\n", x, y,
      width, height, colour);
}

void SvgCanvas::place(const SvgCanvas& other, double x, double y) {
  elements_ +=
      fmt::format("<g transform=\"translate({:.0f} {:.0f})\">\n{}</g>\n", x, y, other.elements_);
}

std::string SvgCanvas::to_svg(double width, double height, std::string_view title) const {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:.0f}" height="{1:.0f}" viewBox="0 0 {0:.0f} {1:.0f}" )"
      R"(font-family="sans-serif" font-size="12" fill="{2}"><title>{3}</title>)"
      "\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{4}</svg>\n",
      width, height, kInk, xml_text(title), elements_);
}

}  // namespace firenet
