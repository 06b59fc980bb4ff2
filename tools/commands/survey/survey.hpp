// A survey groups the boards of a space by some measures. For each group it counts the boards, and
// finds the extremes and the means of other measures. survey.cpp does that, and job.cpp stores the
// groups.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include <firenet/survey.hpp>

#include "base/system/message.hpp"
#include "boards/measure/measure.hpp"
#include "engine/job/engine.hpp"
#include "engine/job/stored.hpp"

namespace firenet {

// What a survey asks: it groups the boards by some measures. In each group it may seek the extreme
// of another one, or else the means of some.
struct Question {
  std::vector<Measure> by = {};
  std::optional<Measure> extreme = {};
  bool seeks_max = true;
  std::vector<Measure> means = {};

  // Whether `value` is further towards the extreme than `other`.
  template <class Number>
  bool beats(const Number& value, const Number& other) const {
    return seeks_max ? other < value : value < other;
  }

  // Those that have a value in each row, with that of the extreme last.
  std::vector<Measure> columns() const {
    std::vector<Measure> all = by;
    if (extreme) all.push_back(*extreme);
    return all;
  }

  std::vector<Measure> all_measures() const {
    std::vector<Measure> all = columns();
    all.insert(all.end(), means.begin(), means.end());
    return all;
  }

  // For the identity of a job.
  Message as_options() const;
};

inline std::string mean_column(const Measure& measure) { return "mean(" + measure.name + ")"; }

// The boards of one group or, if an extreme is sought, those of them that reach it.
struct Row {
  Value extreme;  // Empty if none is sought.
  std::uint64_t count;
  Board smallest;
  std::vector<mpz_class> sums = {};  // Of each measure whose mean is sought.

  bool operator==(const Row&) const = default;
  mpq_class mean(std::size_t m) const { return sums[m] / mpq_class(count); }
};

// The findings of a survey. They add up to the same in any order.
class Groups {
 public:
  using Key = std::vector<Value>;  // The values of the measures that the boards are grouped by.

  void add(const Question& question, const Key& key, const Row& row);
  void add(const Question& question, const Groups& other);

  std::size_t size() const { return rows_.size(); }
  std::vector<std::pair<const Key&, const Row&>> sorted() const;
  bool operator==(const Groups&) const = default;

  // Throws a LimitError, with advice, if they are too many to keep.
  void require_room() const;

 private:
  struct Hash {
    std::size_t operator()(const Key& key) const;
  };

  std::unordered_map<Key, Row, Hash> rows_;
  std::int64_t cells_ = 0;  // Of their boards.
};

class SurveyJob final : public Job {
 public:
  Question question;  // In a job that was read, the measure of a plug-in has only its name.
  Groups rows;

  SurveyJob() : Job({"survey"}) {}
  using Job::Job;

  const char* stage_name() const override { return "surveying"; }
  void add_findings(const Job& other) override;
  void write_findings(Json& json) const override;
  void read_findings(const Json& json) override;
  void require_room() const override { rows.require_room(); }
};

// The values of a row, in the order of Question::columns().
std::vector<Value> values_of(const Groups::Key& key, const Row& row);

Options survey_options();
// Throws InputError unless those options make a question. `own` are a user's measures.
Question question_of(const Arguments& arguments, const std::vector<Measure>& own);

struct SurveyRequest {
  Space space;
  Question question;
  JobOptions options = {};
};

// A survey as a job of the engine. Throws before any work if a measure cannot take the space.
SurveyJob run_survey(const SurveyRequest& request, const Context& context);

// A row for each group. A stored report needs the exact sums beside the means.
Rows rows_of(const SurveyJob& job, bool with_sums = false);
std::string to_text(const SurveyJob& job);

// Each throws InputError if the question has no chart.
void require_chart(const Question& question);
std::string to_svg(const SurveyJob& job);

}  // namespace firenet
