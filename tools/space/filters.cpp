#include "space/filters.hpp"

#include <fmt/format.h>

#include <firenet/error.hpp>

#include "space/sources.hpp"
#include "space/symmetry.hpp"
#include "text/json.hpp"
#include "text/numbers.hpp"

namespace firenet {

template <class Number>
void to_json(Json& json, const Interval<Number>& interval) {
  json = {interval.low, interval.high};
}

template <class Number>
void from_json(const Json& json, Interval<Number>& interval) {
  interval = {json.at(0), json.at(1)};
}

namespace {

// An int is a number of cells, and a double a probability.
template <class Value>
Value parse_value(const std::string& text, const std::string& option) {
  if constexpr (std::is_same_v<Value, int>) {
    return static_cast<int>(parse_integer(text, option, 0, kMaxSide * kMaxSide));
  } else if constexpr (std::is_same_v<Value, double>) {
    return parse_decimal(text, option, 0, 1);
  } else if constexpr (std::is_same_v<Value, std::uint64_t>) {
    return parse_integer(text, option, 1, kSpaceLimit - 1);
  } else {
    // "3" or "0-4". A dash at the start or after an e belongs to a number.
    std::size_t dash = text.find('-', 1);
    if (dash != std::string::npos && text[dash - 1] == 'e') dash = text.find('-', dash + 1);
    return {parse_value<decltype(Value::low)>(text.substr(0, dash), option),
            parse_value<decltype(Value::low)>(text.substr(dash + 1), option)};
  }
}

Filter declare(bool Selection::* member, Filter row) {
  row.is_given = [=](const Selection& kept) { return kept.*member; };
  row.parse = [=](Selection& kept, const std::string&) { kept.*member = true; };
  row.write = [=](const Selection& kept, Json& json) { json = kept.*member; };
  row.read = [=](Selection& kept, const Json& json) { kept.*member = json; };
  return row;
}

template <class Value>
Filter declare(std::optional<Value> Selection::* member, Filter row) {
  row.is_given = [=](const Selection& kept) { return (kept.*member).has_value(); };
  row.parse = [=, option = row.option](Selection& kept, const std::string& text) {
    kept.*member = parse_value<Value>(text, option);
  };
  row.write = [=](const Selection& kept, Json& json) { json = *(kept.*member); };
  row.read = [=](Selection& kept, const Json& json) { kept.*member = json.get<Value>(); };
  return row;
}

template <class Number>
std::string in_words(Interval<Number> interval) {
  return interval.low == interval.high ? fmt::format("{}", interval.low)
                                       : fmt::format("{} to {}", interval.low, interval.high);
}

void require(bool holds, const char* rule) {
  if (!holds) throw InputError(rule);
}

bool is_share(Interval<double> range) {
  return range.low >= 0 && range.low <= range.high && range.high <= 1;
}

}  // namespace

// The sieves run in this order.
const std::vector<Filter>& filters() {
  static const std::vector<Filter> table = {
      declare(&Selection::with_holes,
              {"--with-holes", "", "Take the boards with holes too",
               [](const Selection&) { return std::string("holes"); }, nullptr, 2}),
      declare(&Selection::walls, {"--walls", "K|A-B", "Keep the boards with that many walls",
                                  [](const Selection& kept) {
                                    return in_words(*kept.walls) +
                                           (kept.walls == Interval<int>{1, 1} ? " wall" : " walls");
                                  },
                                  nullptr, 2}),
      declare(&Selection::unique,
              {"--unique", "", "Keep the first board of each symmetry class",
               [](const Selection&) { return std::string(", up to symmetry"); },
               [](const Selection&, Shape shape) { return keep_lowest(shape); }, 2}),
      declare(&Selection::answer,
              {"--answer", "K", "Keep the boards with the answer K",
               [](const Selection& kept) { return fmt::format("the answer {}", *kept.answer); },
               keep_answer, 2}),
      declare(&Selection::density,
              {"--density", "P|A-B", "The sample's probability of a wall, or a range of them",
               [](const Selection& kept) { return "wall density " + in_words(*kept.density); },
               nullptr, 2}),
      declare(
          &Selection::hole_density,
          {"--hole-density", "P", "The sample's probability of a hole where there is no wall",
           [](const Selection& kept) { return fmt::format("hole density {}", *kept.hole_density); },
           nullptr, 2}),
      declare(&Selection::limit, {"--limit", "N", "Keep the first N boards", nullptr, nullptr, 2})};
  return table;
}

std::string Filter::field() const {
  std::string name = option.substr(2);
  std::ranges::replace(name, '-', '_');
  return name;
}

Selection checked(Selection kept) {
  require(!kept.walls || (kept.walls->low >= 0 && kept.walls->low <= kept.walls->high),
          "--walls must be a number, or a range that rises, such as 0-4");
  require(kept.answer.value_or(0) >= 0, "--answer cannot be negative");
  require(!kept.density || is_share(*kept.density),
          "--density must be from 0 to 1, and a range must rise");
  require(is_share({kept.hole_density.value_or(0), 1}), "--hole-density must be from 0 to 1");
  require(kept.sample || !kept.density, "--density needs --sample");
  require(kept.sample || !kept.hole_density,
          "--hole-density needs --sample; --with-holes takes all boards");
  require(!kept.sample || !kept.unique, "--sample does not combine with --unique; --limit N does");
  require(!kept.density || !kept.answer, "--density does not combine with --answer; leave one out");
  require(!kept.density || !kept.walls, "--density does not combine with --walls; leave one out");
  if (!kept.with_holes && kept.density == Interval<double>{0.5, 0.5}) kept.density.reset();
  if (!kept.with_holes && kept.hole_density == 0.0) kept.hole_density.reset();
  return kept;
}

}  // namespace firenet
