// The findings of a survey: storing them as JSON, and reading them back.
#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text/json.hpp"
#include "base/text/numbers.hpp"
#include "boards/census/census.hpp"
#include "boards/formats/draw.hpp"
#include "commands/survey/survey.hpp"

namespace firenet {
namespace {

std::vector<std::string> names_of(const std::vector<Measure>& list) {
  std::vector<std::string> names;
  for (const Measure& measure : list) names.push_back(measure.name);
  return names;
}

std::string sum_field(const Measure& measure) { return "sum(" + measure.name + ")"; }

// Without an exponent, in as many digits as a double needs. A larger one is cut to a whole number.
Field as_decimal(const mpq_class& mean) {
  if (abs(mean) >= 0x1p53) return {Field::Type::decimal, mpz_class(mean).get_str()};
  std::array<char, 64> text{};
  char* end =
      std::to_chars(text.begin(), text.end(), to_double(mean), std::chars_format::fixed).ptr;
  return {Field::Type::decimal, {text.data(), end}};
}

mpz_class read_number(const Json& json) {
  mpz_class number;
  expect(number.set_str(json.is_string() ? json.get<std::string>() : json.dump(), 10) == 0,
         "a value is no whole number");
  return number;
}

Value read_value(const Json& json, const Measure& measure) {
  if (measure.kind != Measure::Kind::polynomial) return Value({read_number(json)});
  std::vector<mpz_class> numbers;
  for (const Json& coefficient : read_array(json)) numbers.push_back(read_number(coefficient));
  expect(!numbers.empty(), "a polynomial is empty");
  return Value(numbers);
}

Question read_question(const Json& json, const Identity& identity) {
  std::vector<Measure> own;
  for (const auto& [name, fingerprint] : identity.files)
    own.emplace_back(Measure{name, "", nullptr}).fingerprint = fingerprint;
  const auto measure = [&](const Json& name) { return find_measure(name.get<std::string>(), own); };
  Question question{.seeks_max = !json.contains("min")};
  for (const Json& name : read_array(json.at("by"))) question.by.push_back(measure(name));
  if (const char* field = question.seeks_max ? "max" : "min"; json.contains(field))
    question.extreme = measure(json[field]);
  for (const Json& name : json.value("mean", Json::array()))
    question.means.push_back(measure(name));
  return question;
}

}  // namespace

Message Question::as_options() const {
  Message options =
      by.empty() ? message("no <by>") : message("<by='{}'>", fmt::join(names_of(by), ","));
  if (extreme) options += message(" {}", Mention{seeks_max ? "max" : "min", {extreme->name}, true});
  if (!means.empty()) options += message(" <mean='{}'>", fmt::join(names_of(means), ","));
  return options;
}

std::vector<Value> values_of(const Groups::Key& key, const Row& row) {
  std::vector<Value> values = key;
  if (!row.extreme.empty()) values.push_back(row.extreme);
  return values;
}

Rows rows_of(const SurveyJob& job, bool with_sums) {
  const std::vector<Measure> measures = job.question.columns();
  Rows rows{names_of(measures)};
  for (const Measure& measure : job.question.means) {
    rows.columns.push_back(mean_column(measure));
    if (with_sums) rows.columns.push_back(sum_field(measure));
  }
  rows.columns.insert(rows.columns.end(), {"count", "board"});
  for (const auto& [key, row] : job.rows.sorted()) {
    std::vector<Field>& fields = rows.rows.emplace_back();
    for (const Value& value : values_of(key, row))
      fields.push_back(measures[fields.size()].field_of(value));
    for (std::size_t m = 0; m < row.sums.size(); ++m) {
      fields.push_back(as_decimal(row.mean(m)));
      if (with_sums) fields.emplace_back(Field::Type::large, row.sums[m].get_str());
    }
    fields.insert(fields.end(), {row.count, {Field::Type::board, on_one_line(row.smallest)}});
  }
  return rows;
}

void SurveyJob::add_findings(const Job& other) {
  rows.add(question, dynamic_cast<const SurveyJob&>(other).rows);
}

void SurveyJob::write_findings(Json& json) const {
  json["space"] = coverage();
  json["by"] = names_of(question.by);
  if (question.extreme) json[question.seeks_max ? "max" : "min"] = question.extreme->name;
  if (!question.means.empty()) json["mean"] = names_of(question.means);
  json["rows"] = json_of(rows_of(*this, true));
}

void SurveyJob::read_findings(const Json& json) {
  question = read_question(json, identity);
  identity.question = question.as_options();
  std::uint64_t left = boards();
  for (const Json& entry : read_array(json.at("rows"))) {
    Groups::Key key;
    for (const Measure& measure : question.by)
      key.push_back(read_value(entry.at(measure.name), measure));
    Row row{{},
            read_count(entry.at("count"), left),
            board_of_line(entry.at("board").get<std::string>())};
    if (question.extreme)
      row.extreme = read_value(entry.at(question.extreme->name), *question.extreme);
    for (const Measure& measure : question.means)
      row.sums.push_back(read_number(entry.at(sum_field(measure))));
    expect(row.count > 0, "a row has no board");
    rows.add(question, key, row);
    left -= row.count;
  }
  expect(question.extreme ? (rows.size() == 0) == (boards() == 0) : left == 0,
         "its rows do not add up to its boards");
}

}  // namespace firenet
