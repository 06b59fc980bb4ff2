#include "boards/space/filters.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text/json.hpp"
#include "base/text/numbers.hpp"
#include "boards/space/condition.hpp"
#include "boards/space/families.hpp"
#include "boards/space/symmetry.hpp"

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
Value parse_value(const std::string& text, const Mention& option) {
  if constexpr (std::is_same_v<Value, std::string>) {
    return text;
  } else if constexpr (std::is_same_v<Value, int>) {
    return static_cast<int>(parse_integer(text, option, 0, kMaxSide * kMaxSide));
  } else if constexpr (std::is_same_v<Value, double>) {
    return parse_decimal(text, option, 0, 1);
  } else if constexpr (std::is_same_v<Value, std::uint64_t>) {
    return parse_integer(text, option, 1, kSpaceLimit - 1);
  } else {
    // "3", "0..4" or "0-4". A dash at the start or after an e belongs to a number.
    using Number = decltype(Value::low);
    if (const std::size_t dots = text.find(".."); dots != std::string::npos)
      return {parse_value<Number>(text.substr(0, dots), option),
              parse_value<Number>(text.substr(dots + 2), option)};
    std::size_t dash = text.find('-', 1);
    if (dash != std::string::npos && text[dash - 1] == 'e') dash = text.find('-', dash + 1);
    return {parse_value<Number>(text.substr(0, dash), option),
            parse_value<Number>(text.substr(dash + 1), option)};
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
  row.parse = [=, option = Mention{row.name}](Selection& kept, const std::string& text) {
    kept.*member = parse_value<Value>(text, option);
  };
  row.write = [=](const Selection& kept, Json& json) { json = *(kept.*member); };
  row.read = [=](Selection& kept, const Json& json) { kept.*member = json.get<Value>(); };
  return row;
}

Filter declare(std::vector<std::string> Selection::* member, Filter row) {
  row.repeats = true;
  row.is_given = [=](const Selection& kept) { return !(kept.*member).empty(); };
  row.parse = [=](Selection& kept, const std::string& text) { (kept.*member).push_back(text); };
  row.write = [=](const Selection& kept, Json& json) { json = kept.*member; };
  row.read = [=](Selection& kept, const Json& json) { json.get_to(kept.*member); };
  return row;
}

// A front end loads the plug-ins, since this layer cannot.
Filter declare(Selection::OwnMeasures Selection::* /*member*/, Filter row) {
  row.repeats = true;
  row.is_given = [](const Selection& kept) { return !own_measures_of(kept).empty(); };
  row.parse = [](Selection&, const std::string&) {};
  row.write = [](const Selection& kept, Json& json) {
    for (const Measure& measure : own_measures_of(kept))
      json[measure.name] = {measure.fingerprint.value().sources, measure.fingerprint.value().build};
  };
  row.read = [](Selection& kept, const Json& json) {
    std::vector<Measure> own;
    for (const auto& [name, parts] : json.items())
      own.emplace_back(Measure{name, "", nullptr}).fingerprint = {parts.at(0), parts.at(1)};
    set_own_measures(kept, own);
  };
  return row;
}

Filter assumption_of_symmetry(Filter row) {
  row.is_given = [](const Selection& kept) { return kept.own_measures.are_assumed_symmetric; };
  row.parse = [](Selection& kept, const std::string&) {
    kept.own_measures.are_assumed_symmetric = true;
  };
  row.write = [](const Selection&, Json& json) { json = true; };
  row.read = [](Selection& kept, const Json& json) {
    kept.own_measures.are_assumed_symmetric = json;
  };
  return row;
}

Sieve keep_where(const Selection& kept, const Part& part) {
  std::vector<Sieve> sieves;
  for (const Condition& condition : conditions_of(kept)) sieves.push_back(condition.sieve(part));
  return [sieves](Batch& batch) {
    for (const Sieve& sieve : sieves) sieve(batch);
  };
}

std::string conditions_in_words(const Selection& kept) {
  std::string text;
  for (const Condition& condition : conditions_of(kept))
    text += (text.empty() ? "" : " and ") + condition.words();
  return text;
}

template <class Number>
std::string in_words(Interval<Number> interval) {
  return interval.low == interval.high ? fmt::format("{}", interval.low)
                                       : fmt::format("{} to {}", interval.low, interval.high);
}

void require(bool holds, Pattern<0> rule) {
  if (!holds) throw input_error(rule);
}

bool is_share(Interval<double> range) {
  return range.low >= 0 && range.low <= range.high && range.high <= 1;
}

}  // namespace

// The sieves run in this order.
const std::vector<Filter>& filters() {
  static const std::vector<Filter> table = {
      declare(&Selection::family,
              {"family", "NAME", "Take the boards of a family, such as permutations"}),
      declare(&Selection::with_holes, {"with_holes", "", "Take the boards with holes too",
                                       [](const Selection&) { return std::string("holes"); }}),
      declare(&Selection::walls, {"walls", "K|A-B", "Keep the boards with that many walls",
                                  [](const Selection& kept) {
                                    return in_words(*kept.walls) +
                                           (kept.walls == Interval<int>{1, 1} ? " wall" : " walls");
                                  }}),
      declare(&Selection::unique,
              {"unique", "", "Keep the first board of each symmetry class", nullptr,
               [](const Selection&, const Part& part) { return keep_lowest(part.shape); }}),
      assumption_of_symmetry(
          {"assume_symmetric", "",
           "With --unique, ask your own measure about one turn of a board only"}),
      declare(&Selection::answer,
              {"answer", "K", "Keep the boards with the answer K",
               [](const Selection& kept) { return fmt::format("the answer {}", *kept.answer); },
               [](const Selection& kept, const Part& part) {
                 return Condition("answer", {*kept.answer, *kept.answer}).sieve(part);
               }}),
      declare(
          &Selection::where,
          {"where", "M=K|A..B", "Keep the boards whose measure M is in that range; may be repeated",
           conditions_in_words, keep_where}),
      declare(&Selection::own_measures,
              {"measure_plugin", "FILE",
               "Take the function in FILE as a measure of that name; may be repeated"}),
      declare(&Selection::density,
              {"density", "P|A-B", "The sample's probability of a wall, or a range of them",
               [](const Selection& kept) { return "wall density " + in_words(*kept.density); }}),
      declare(&Selection::hole_density,
              {"hole_density", "P", "The sample's probability of a hole where there is no wall",
               [](const Selection& kept) {
                 return fmt::format("hole density {}", *kept.hole_density);
               }}),
      declare(&Selection::limit, {"limit", "N", "Keep the first N boards"})};
  return table;
}

void standardise_conditions(Selection& kept) {
  std::vector<Measure> own = own_measures_of(kept);
  std::set<std::tuple<bool, const Measure*, std::string>> sorted;
  std::set<std::string> named;
  for (const Condition& condition : conditions_of(kept)) {
    const Measure& measure = find_measure(condition.measure().name, own);
    sorted.emplace(measure.fingerprint.has_value(), &measure, condition.text());
    named.insert(measure.name);
  }
  kept.where.clear();
  for (const auto& [is_own, measure, text] : sorted) kept.where.push_back(text);
  std::erase_if(own, [&](const Measure& measure) { return !named.contains(measure.name); });
  set_own_measures(kept, std::move(own));
}

Selection checked(Selection kept) {
  standardise_conditions(kept);
  bool& is_assumed = kept.own_measures.are_assumed_symmetric;
  require(kept.unique || !is_assumed, "<assume_symmetric> needs <unique>");
  if (const Family* family = family_of(kept)) {
    for (const Condition& condition : conditions_of(kept))
      require_meaningful(condition.measure(), kept);
    require(!kept.with_holes && !kept.hole_density,
            "a family has no holes; leave out <family>, or the holes");
    require(!kept.density, "<density> does not combine with <family>; leave one out");
    require(!kept.sample || !family->is_pattern(), "a pattern is one board; leave out <sample>");
    require(!kept.sample || (!kept.walls && !kept.answer),
            "a sample of a family is drawn from all its boards; in place of <walls> or <answer>, "
            "write <where='walls=K'> or <where='answer=K'>, which drops the others from it");
    if (family->is_pattern()) kept.unique = is_assumed = false;
  }
  require(!kept.walls || (kept.walls->low >= 0 && kept.walls->low <= kept.walls->high),
          "<walls> must be a number, or a range that rises, as in <walls=0..4>");
  require(kept.answer.value_or(0) >= 0, "<answer> cannot be negative");
  require(!kept.density || is_share(*kept.density),
          "<density> must be from 0 to 1, and a range must rise");
  require(is_share({kept.hole_density.value_or(0), 1}), "<hole_density> must be from 0 to 1");
  require(kept.sample || !kept.density, "<density> needs <sample>");
  require(kept.sample || !kept.hole_density,
          "<hole_density> needs <sample>; <with_holes> takes all boards");
  require(!kept.sample || !kept.unique, "<sample> does not combine with <unique>; <limit=N> does");
  require(!kept.density || !kept.answer, "<density> does not combine with <answer>; leave one out");
  require(!kept.density || !kept.walls, "<density> does not combine with <walls>; leave one out");
  if (!kept.with_holes && kept.density == Interval<double>{0.5, 0.5}) kept.density.reset();
  if (!kept.with_holes && kept.hole_density == 0.0) kept.hole_density.reset();
  return kept;
}

}  // namespace firenet
