#include "boards/space/condition.hpp"

#include <algorithm>

#include "base/system/message.hpp"
#include "boards/space/symmetry.hpp"

namespace firenet {

struct Selection::OwnMeasures::List : std::vector<Measure> {};

namespace {

const std::vector<Measure>& listed_in(const Selection::OwnMeasures& own) {
  static const std::vector<Measure> none;
  return own.list ? static_cast<const std::vector<Measure>&>(*own.list) : none;
}

// The text of each end, which is empty if it is left out. A single number is both ends.
std::pair<std::string_view, std::string_view> ends_of(std::string_view range) {
  if (const std::size_t dots = range.find(".."); dots != range.npos)
    return {range.substr(0, dots), range.substr(dots + 2)};
  // A dash at the start is a sign only if another follows the first number.
  std::size_t dash = range.starts_with("--") ? 0 : range.find('-', 1);
  if (dash == range.npos) dash = range.find('-');
  return {range.substr(0, dash), range.substr(dash + 1)};
}

}  // namespace

bool Selection::OwnMeasures::operator==(const OwnMeasures& other) const {
  return std::ranges::equal(listed_in(*this), listed_in(other),
                            [](const Measure& one, const Measure& two) {
                              return one.name == two.name && one.fingerprint == two.fingerprint;
                            });
}

const std::vector<Measure>& own_measures_of(const Selection& selection) {
  return listed_in(selection.own_measures);
}

void set_own_measures(Selection& selection, std::vector<Measure> measures) {
  using List = Selection::OwnMeasures::List;
  selection.own_measures.list = std::make_shared<const List>(List{std::move(measures)});
}

Condition::Condition(std::string_view text, const std::vector<Measure>& own) {
  const auto require = [&](bool holds) {
    if (holds) return;
    throw input_error(
        "<where> must be a measure and a number or a rising range, such as guards=2, open=3..5, "
        "open=3.. or open=..5, not '{}'",
        text);
  };
  const auto number = [&](std::string_view typed) -> std::optional<mpz_class> {
    if (typed.empty()) return std::nullopt;
    const std::string_view digits = typed.substr(typed[0] == '-' ? 1 : 0);
    require(!digits.empty() && digits.find_first_not_of("0123456789") == std::string_view::npos);
    return mpz_class(std::string(typed), 10);
  };
  const std::size_t equals = text.rfind('=');
  const std::string_view name = text.substr(0, equals);
  require(equals != std::string_view::npos &&
          (name.find_first_of("=<>!") == std::string_view::npos ||
           std::ranges::count(own, name, &Measure::name) != 0));
  measure_ = find_measure(name, own);
  if (measure_.kind == Measure::Kind::polynomial)
    throw input_error("<where> takes no polynomial; <survey:by='{}'> groups by it", measure_.name);
  const std::string_view range = text.substr(equals + 1);
  const auto [low, high] = ends_of(range);
  low_ = number(low);
  high_ = number(high);
  require(low_ ? holds(*low_) : high_.has_value());
  const bool may_be_negative = measure_.fingerprint.has_value();
  if (may_be_negative && range.starts_with('-') && !low_ && high_ >= 0) {
    throw input_error(
        "'{}' could mean minus {} or at most {}; write <where='{}'> for the first, or "
        "<where='{}'> for the second",
        text, high, high, fmt::format("{0}={1}..{1}", name, range),
        fmt::format("{}=..{}", name, high));
  }
  if (may_be_negative) return;
  require(high_.value_or(0) >= 0);
  if (low_.value_or(0) <= 0) low_ = 0;
}

std::string Condition::text() const {
  const std::string low = low_ ? low_->get_str() : "";
  const std::string high = high_ ? high_->get_str() : "";
  if (low_ < 0) return measure_.name + '=' + low + ".." + high;
  return measure_.name + '=' + (low == high ? low : low + '-' + high);
}

std::string Condition::words() const {
  if (low_ >= 0) return text();
  if (!high_) return measure_.name + " at least " + low_.value().get_str();
  if (!low_) return measure_.name + " at most " + high_->get_str();
  if (low_ == high_) return measure_.name + " equal to " + low_->get_str();
  return fmt::format("{} from {} to {}", measure_.name, low_->get_str(), high_->get_str());
}

Sieve Condition::sieve(const Part& part) const {
  require_takes(measure_, part);
  return [condition = *this, measure = checked_on_turns(measure_, part)](Batch& batch) {
    if (batch.size() == 0) return;
    const auto keep = [&]<class List>(const List& values) {
      batch.keep_if([&](std::size_t i) {
        if constexpr (std::is_same_v<List, std::vector<Value>>) {
          return condition.holds(values[i].number());
        } else {
          return condition.holds(values[i]);
        }
      });
    };
    std::visit(keep, measure.of(batch));
  };
}

std::vector<Condition> conditions_of(const Selection& selection) {
  std::vector<Condition> conditions;
  for (const std::string& text : selection.where)
    conditions.emplace_back(text, own_measures_of(selection));
  return conditions;
}

int most_open_of(const Selection& selection) {
  int most = kMaxSide * kMaxSide;
  for (const Condition& condition : conditions_of(selection)) {
    const std::optional<mpz_class>& high = condition.high();
    if (condition.measure().is_builtin("open") && high && *high < most)
      most = static_cast<int>(high->get_si());
  }
  return most;
}

void require_meaningful(const Measure& measure, const Selection& selection) {
  if (!selection.family || !measure.is_builtin("holes")) return;
  throw InputError(
      "holes counts the cells that bullets pass over, and a family has none; what papers call the "
      "holes of a polyomino is the measure enclosures");
}

void require_takes(const Measure& measure, const Part& part) {
  // Given or drawn boards may fall into small components. Each is refused when it comes.
  if (measure.join != nullptr && !part.is_exhaustive) return;
  measure.require(part.shape, part.most_open, part.has_holes, "; take smaller boards");
}

}  // namespace firenet
