#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace firenet {

// Any text, for the inside of an element.
std::string xml_text(std::string_view words);

// The few marks that firenet's charts are made of. Any text stays text.
class SvgCanvas {
 public:
  static constexpr std::string_view kInk = "#222222";
  static constexpr std::string_view kGrid = "#dddddd";
  static constexpr std::string_view kBlue = "#0072b2";

  // The anchor is "start", "middle" or "end".
  void text(double x, double y, std::string_view words, std::string_view anchor);
  void upright_text(double x, double y, std::string_view words);
  void title(double x, double y, std::string_view words);
  void note(double x, double y, std::string_view words);
  // Notes below `top`, broken into lines that fit the width. Returns where they end.
  double footnotes(double top, double width, const std::vector<std::string>& notes);
  void line(double x1, double y1, double x2, double y2, std::string_view colour, double width = 1);
  // Styles from 0 differ in their outline or their filling, and so can be told apart in grey.
  void marker(double x, double y, std::string_view colour, int style);
  void box(double x, double y, double width, double height, std::string_view colour);

  // Copies the marks of another canvas, with its corner at (x, y).
  void place(const SvgCanvas& other, double x, double y);

  std::string to_svg(double width, double height, std::string_view title) const;

 private:
  void add_text(double x, double y, std::string_view words, std::string_view attributes);

  std::string elements_;
};

}  // namespace firenet
