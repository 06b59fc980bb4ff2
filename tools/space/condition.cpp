#include "space/condition.hpp"

#include "system/message.hpp"

namespace firenet {

Condition::Condition(std::string_view text) {
  const auto require = [&](bool holds) {
    if (holds) return;
    throw input_error(
        "<where> must be a measure and a number or a rising range, such as guards=2, open=3-5, "
        "open=3- or open=-5, not '{}'",
        text);
  };
  const auto number = [&](std::string_view digits) -> std::optional<mpz_class> {
    require(digits.find_first_not_of("0123456789") == std::string_view::npos);
    return digits.empty() ? std::nullopt : std::optional(mpz_class(std::string(digits), 10));
  };
  const std::size_t equals = text.find_first_of("=<>!");
  require(equals != std::string_view::npos && text[equals] == '=');
  measure_ = &find_measure(text.substr(0, equals));
  if (measure_->kind == Measure::Kind::polynomial)
    throw input_error("<where> takes no polynomial; <survey:by='{}'> groups by it", measure_->name);
  const std::string_view range = text.substr(equals + 1);
  const std::size_t dash = range.find('-');
  const std::optional<mpz_class> low = number(range.substr(0, dash));
  low_ = low.value_or(0);
  high_ = number(range.substr(dash + 1));
  require((low || high_) && holds(low_));
}

std::string Condition::text() const {
  const std::string start = measure_->name + '=' + low_.get_str();
  return high_ == low_ ? start : start + '-' + (high_ ? high_->get_str() : "");
}

Sieve Condition::sieve(const Part& part) const {
  require_takes(*measure_, part);
  return [condition = *this](Batch& batch) {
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
    std::visit(keep, condition.measure_->of(batch));
  };
}

void warn_if_orientation_matters(const Measure& measure, const Selection& selection,
                                 const Remarks& remarks) {
  if (!selection.unique || !measure.depends_on_orientation) return;
  remarks(warning("a quarter turn changes {}, and <unique> keeps only one turn of each board",
                  measure.name));
}

void require_takes(const Measure& measure, const Part& part) {
  measure.require(part.shape, part.most_open, part.has_holes, "; take smaller boards");
}

}  // namespace firenet
