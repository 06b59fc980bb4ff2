#include "commands/survey/survey.hpp"

#include <algorithm>
#include <memory_resource>
#include <unordered_map>

#include "base/text/numbers.hpp"
#include "boards/space/condition.hpp"
#include "boards/space/symmetry.hpp"
#include "core/order.hpp"
#include "engine/job/code_check.hpp"

namespace firenet {
namespace {

const auto kBy =
    text({"--by", "M,M", "Count the boards for each value of these measures", Role::measures});
const auto kMax = text(
    {"--max", "M", "Give the largest value of this measure, and count the boards that reach it",
     Role::measures});
const auto kMin = text({"--min", "M", "The same for the smallest", Role::measures});
const auto kMean =
    text({"--mean", "M,M", "Give the means of these measures in each row", Role::measures});

// A batch is first grouped by itself, in plain arrays. Only each group then becomes a Row, with its
// long numbers and its board.

// The number of each board's group. The numbers are below `count`, and some may be unused.
template <class Number>
struct Grouping {
  const std::vector<Number>& of_board;
  std::size_t count;
};

// Gives the values numbers from 0, in the order in which they appear.
template <class Item>
class Numbering {
 public:
  std::uint32_t operator()(const Item& value) {
    return numbers_.try_emplace(value, static_cast<std::uint32_t>(numbers_.size())).first->second;
  }
  std::size_t size() const { return numbers_.size(); }

 private:
  std::pmr::monotonic_buffer_resource memory_;
  std::pmr::unordered_map<Item, std::uint32_t> numbers_{&memory_};
};

// Splits the groups by one more measure, and returns how many they are then.
template <class Item>
std::size_t split(std::vector<std::uint32_t>& groups, std::size_t count,
                  const std::vector<Item>& values) {
  if constexpr (std::is_same_v<Item, std::uint8_t>) {
    const std::uint32_t kinds = std::ranges::max(values) + 1;
    if (count * kinds <= 4096) {
      for (std::size_t i = 0; i < groups.size(); ++i) groups[i] = groups[i] * kinds + values[i];
      return count * kinds;
    }
  }
  Numbering<Item> of_value;
  Numbering<std::uint64_t> of_pair;
  for (std::size_t i = 0; i < groups.size(); ++i)
    groups[i] = count == 1 ? of_value(values[i])
                           : of_pair(std::uint64_t{groups[i]} << 32 | of_value(values[i]));
  return count == 1 ? of_value.size() : of_pair.size();
}

struct Group {
  std::uint64_t count = 0;
  std::size_t smallest = 0;  // Its place in the batch,
  std::int64_t open = -1;    // and its open cells.
};

// `takes` may leave boards out.
template <class Number, class Takes>
std::vector<Group> tally(const Batch& batch, Grouping<Number> grouping, Takes takes) {
  std::vector<Group> groups(grouping.count);
  // Spans, since the loop would load the address of a vector's items again for each board.
  const auto add_all = [&](auto open, std::span<const Number> numbers, std::span<Group> totals) {
    for (std::size_t i = 0; i < open.size(); ++i) {
      if (!takes(i)) continue;
      Group& group = totals[numbers[i]];
      ++group.count;
      if (open[i] < group.open) [[likely]]
        continue;
      if (open[i] > group.open || batch.has_lower_index(i, group.smallest))
        group = {group.count, i, open[i]};
    }
  };
  const Values open = count_cells(batch, Cell::open);
  if (const auto* bytes = std::get_if<Bytes>(&open))
    add_all(std::span(*bytes), grouping.of_board, groups);
  if (const auto* wide = std::get_if<Numbers>(&open))
    add_all(std::span(*wide), grouping.of_board, groups);
  return groups;
}

// Whether each board reaches the extreme of its group.
template <class Item>
std::vector<bool> reach_extreme(const Question& question, Grouping<std::uint32_t> grouping,
                                const std::vector<Item>& values) {
  std::vector<const Item*> extremes(grouping.count);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Item*& extreme = extremes[grouping.of_board[i]];
    if (extreme == nullptr || question.beats(values[i], *extreme)) extreme = &values[i];
  }
  std::vector<bool> reaches(values.size());
  for (std::size_t i = 0; i < values.size(); ++i)
    reaches[i] = values[i] == *extremes[grouping.of_board[i]];
  return reaches;
}

// The sum of the values of each group.
template <class Item>
std::vector<mpz_class> sums_of(Grouping<std::uint32_t> grouping, const std::vector<Item>& values) {
  std::vector<mpz_class> sums(grouping.count);
  for (std::size_t i = 0; i < values.size(); ++i) {
    if constexpr (std::is_same_v<Item, Value>) {
      sums[grouping.of_board[i]] += values[i].number();
    } else {
      sums[grouping.of_board[i]] += std::int64_t{values[i]};
    }
  }
  return sums;
}

// `sums` gets those of each mean.
std::vector<Group> groups_of(const Question& question, const Batch& batch,
                             const std::vector<Values>& by, const Values& extreme,
                             std::vector<std::vector<mpz_class>>& sums) {
  const auto all = [](std::size_t) { return true; };
  // The answers of a solver can serve as the numbers of the groups, as they are.
  if (by.size() == 1 && std::holds_alternative<Bytes>(by[0]) && !question.extreme &&
      question.means.empty())
    return tally(batch, Grouping<std::uint8_t>{std::get<Bytes>(by[0]), 256}, all);

  std::vector<std::uint32_t> numbers(batch.size());
  Grouping<std::uint32_t> grouping{numbers, 1};
  for (const Values& values : by)
    grouping.count =
        std::visit([&](const auto& list) { return split(numbers, grouping.count, list); }, values);
  for (const Measure& measure : question.means)
    sums.push_back(
        std::visit([&](const auto& list) { return sums_of(grouping, list); }, measure.of(batch)));
  if (!question.extreme) return tally(batch, grouping, all);
  const std::vector<bool> reaches = std::visit(
      [&](const auto& list) { return reach_extreme(question, grouping, list); }, extreme);
  return tally(batch, grouping, [&](std::size_t i) { return reaches[i]; });
}

// Measures the boards of a batch, and adds them to the rows.
void add_batch(const Question& question, const Batch& batch, Groups& rows) {
  std::vector<Values> by;
  for (const Measure& measure : question.by) by.push_back(measure.of(batch));
  const Values extreme = question.extreme ? question.extreme->of(batch) : Values();
  Groups::Key key(by.size());
  Row row{{}, 0, Board(Shape(1, 1))};
  std::vector<std::vector<mpz_class>> sums;
  const std::vector<Group> groups = groups_of(question, batch, by, extreme, sums);
  row.sums.resize(sums.size());
  for (std::size_t g = 0; g < groups.size(); ++g) {
    const Group& group = groups[g];
    if (group.count == 0) continue;
    for (std::size_t m = 0; m < sums.size(); ++m) row.sums[m] = sums[m][g];
    for (std::size_t m = 0; m < by.size(); ++m) key[m] = value_at(by[m], group.smallest);
    if (question.extreme) row.extreme = value_at(extreme, group.smallest);
    row.count = group.count;
    row.smallest = batch.board(group.smallest, row.smallest);
    rows.add(question, key, row);
  }
}

Question checked_on_turns(Question question, const Part& part) {
  for (Measure& measure : question.by) measure = checked_on_turns(measure, part);
  for (Measure& measure : question.means) measure = checked_on_turns(measure, part);
  if (question.extreme) question.extreme = checked_on_turns(*question.extreme, part);
  return question;
}

class SurveyWorker final : public Worker {
 public:
  SurveyWorker(SurveyJob& job, const Part& part)
      : job_(job), question_(checked_on_turns(job.question, part)) {}

  void visit(const Batch& batch) override { add_batch(question_, batch, rows_); }
  void hand_in() override { job_.rows.add(job_.question, std::exchange(rows_, {})); }

 private:
  SurveyJob& job_;
  Question question_;
  Groups rows_;
};

// A few boards are all surveyed again. Of more, only the board of each row can be measured again,
// which says nothing of a mean or a filter.
void check_by_findings(SurveyJob& saved, const SurveyRequest& request, const Progress& progress) {
  constexpr std::size_t kMostRowsChecked = 1024;
  const Checkpoint& checkpoint = request.options.checkpoint.value();
  const VisitedBoards visited = visited_boards(saved, request.space, checkpoint, progress);
  saved.unconfirmed.clear();
  if (visited.are_all) {
    Groups rows;
    for (const auto& [part, batch] : visited.batches)
      add_batch(checked_on_turns(request.question, parts_of(request.space)[part]), batch, rows);
    if (rows != saved.rows) refuse_changed(checkpoint, "a measure");
    return;
  }
  const std::vector<Measure> columns = request.question.columns();
  const std::size_t step = saved.rows.size() / kMostRowsChecked + 1;
  for (std::size_t i = 0; const auto& [key, row] : saved.rows.sorted()) {
    if (i++ % step != 0) continue;
    progress.check();
    for (std::size_t m = 0; const Value& value : values_of(key, row)) {
      const Measure& column = columns[m++];
      if (column.fingerprint && column.of_board(row.smallest) != value)
        refuse_changed(checkpoint, column.name);
    }
  }
  for (const auto& [name, fingerprint] : saved.users_code()) {
    if (std::ranges::count(columns, name, &Measure::name) == 0) saved.unconfirmed.insert(name);
  }
}

// Advice for a long survey whose counts a census gives too.
std::optional<Message> census_instead(const Question& question, const Space& space) {
  constexpr std::uint64_t kManyBoards = 1 << 24;
  const Scope& scope = scope_of(space);
  const bool has_all_boards =
      scope.selection == Selection{.with_holes = scope.selection.with_holes} && scope.input.empty();
  if (!has_all_boards || space.size() < kManyBoards || question.extreme || !question.means.empty())
    return std::nullopt;
  const auto has = [&](const char* name) {
    return std::ranges::any_of(question.by,
                               [&](const Measure& one) { return one.is_builtin(name); });
  };
  const CensusOptions options{
      has("walls"), scope.selection.with_holes ? Obstacles::walls_and_holes : Obstacles::walls,
      has("guards") ? CensusRule::guards : CensusRule::answer};
  const auto fits = [&](Shape shape) { return is_within_census_limits(shape, options); };
  if (has("answer") == has("guards") || question.by.size() != (options.by_walls ? 2 : 1) ||
      !std::ranges::all_of(scope.shapes, fits))
    return std::nullopt;
  Message needed = "the same size";
  if (scope.selection.with_holes) needed += message(" and <with_holes>");
  if (options.by_walls) needed += message(" and <by_walls>");
  return message("<census:measure='{}'>, with {}, gives such counts without visiting the boards",
                 to_string(options.rule), needed);
}

}  // namespace

Options survey_options() { return {&kBy, &kMax, &kMin, &kMean}; }

Question question_of(const Arguments& arguments, const std::vector<Measure>& own) {
  arguments.exclude(kMax, {&kMin});
  Question question{.seeks_max = !arguments.has(kMin)};
  for (const std::string& name : measure_names(arguments.texts(kBy), own))
    question.by.push_back(find_measure(name, own));
  const auto extremes = measure_names(arguments.texts(question.seeks_max ? kMax : kMin), own);
  if (extremes.size() > 1)
    throw input_error("a survey seeks one extreme; put the other measures in <by>");
  for (const std::string& name : extremes) {
    if (question.extreme.emplace(find_measure(name, own)).kind == Measure::Kind::polynomial)
      throw input_error("polynomials have no largest or smallest; <by='{}'> lists them", name);
  }
  const std::vector<std::string> means = measure_names(arguments.texts(kMean), own);
  for (const std::string& name : means) {
    if (question.extreme) throw input_error("<mean> does not combine with <max> or <min>");
    if (std::ranges::count(means, name) > 1)
      throw input_error("<mean> has {} twice; give it once", name);
    if (question.means.emplace_back(find_measure(name, own)).kind == Measure::Kind::polynomial)
      throw input_error("polynomials have no mean; <by='{}'> lists them", name);
  }
  const std::vector<Measure> columns = question.columns();
  for (const Measure& measure : columns) {
    if (measure.name == "count" || measure.name == "board")
      throw input_error("a survey has its own {}; rename your measure of that name", measure.name);
    if (std::ranges::count(columns, measure.name, &Measure::name) > 1)
      throw input_error("the survey has {} twice; give it once", measure.name);
  }
  return question;
}

SurveyJob run_survey(const SurveyRequest& request, const Context& context) {
  for (const Measure& measure : request.question.all_measures()) {
    require_meaningful(measure, scope_of(request.space).selection);
    for (const Part& part : parts_of(request.space)) require_takes(measure, part);
  }
  SurveyJob job({"survey", scope_of(request.space), {}, request.question.as_options()},
                request.options.shard);
  std::vector<Measure> code;
  for (const Measure& measure : request.question.all_measures()) {
    job.note_compiler(measure);
    if (measure.fingerprint &&
        job.identity.files.emplace(measure.name, *measure.fingerprint).second)
      code.push_back(measure);
  }
  job.question = request.question;
  const std::optional<Message> advice = census_instead(request.question, request.space);
  try {
    require_feasible(job, request.options);
  } catch (const LimitError& error) {
    throw limit_error("{}{}", message_of(error), advice ? "; or " + *advice : "");
  }
  if (advice && !request.options.shard) context.remarks(note("{}", *advice));
  add_code_checks(job, request.space, code, request.options, context.progress);
  if (auto saved = saved_job<SurveyJob>(request.options)) {
    const Checkpoint& checkpoint = *request.options.checkpoint;
    checkpoint.require_same_job(*saved, job);
    if (lacks_code_checks(*saved)) check_by_findings(*saved, request, context.progress);
    resume_job(job, *saved, checkpoint, context.remarks);
  }
  const auto make_worker = [&](std::size_t part) {
    return std::make_unique<SurveyWorker>(job, parts_of(request.space)[part]);
  };
  run_job(request.space, job, make_worker, request.options, context);
  return job;
}

std::vector<mpz_class> measure(const Board& board, std::string_view name) {
  return find_measure(name).of_board(board).numbers();
}

std::optional<std::vector<SurveyRow>> survey(const Space& space, const SurveyQuestion& question,
                                             const std::function<bool()>& should_stop,
                                             int threads) {
  Arguments arguments(survey_options(), {{"by", question.by}});
  if (question.max) arguments.set(kMax, {*question.max});
  if (question.min) arguments.set(kMin, {*question.min});
  const SurveyRequest request{space, question_of(arguments, {})};
  Progress progress(should_stop);
  SurveyJob job;
  if (space.size() > 0 && !until_stopped([&] { job = run_survey(request, {threads, progress}); }))
    return std::nullopt;
  std::vector<SurveyRow> rows;
  for (const auto& [key, row] : job.rows.sorted()) {
    rows.push_back({{}, row.count, row.smallest});
    for (const Value& value : values_of(key, row)) rows.back().values.push_back(value.numbers());
  }
  return rows;
}

namespace {

constexpr std::size_t kMostRows = 250'000;
constexpr std::int64_t kMostCellsOfRows = 1 << 27;

}  // namespace

void Groups::add(const Question& question, const Key& key, const Row& row) {
  const auto [entry, is_new] = rows_.try_emplace(key, row);
  Row& kept = entry->second;
  if (!is_new) {
    cells_ -= kept.smallest.shape().cells();
    if (question.beats(row.extreme, kept.extreme)) {
      kept = row;
    } else if (row.extreme == kept.extreme) {
      kept.count += row.count;
      for (std::size_t m = 0; m < row.sums.size(); ++m) kept.sums[m] += row.sums[m];
      if (is_smaller_board(row.smallest, kept.smallest)) kept.smallest = row.smallest;
    }
  }
  cells_ += kept.smallest.shape().cells();
}

void Groups::add(const Question& question, const Groups& other) {
  for (const auto& [key, row] : other.rows_) add(question, key, row);
}

std::size_t Groups::Hash::operator()(const Key& key) const {
  std::size_t hash = 0;
  for (const Value& value : key) hash = hash * 31 + value.hash();
  return hash;
}

std::vector<std::pair<const Groups::Key&, const Row&>> Groups::sorted() const {
  std::vector<const std::pair<const Key, Row>*> entries;
  for (const auto& entry : rows_) entries.push_back(&entry);
  std::ranges::sort(entries, {}, &std::pair<const Key, Row>::first);
  std::vector<std::pair<const Key&, const Row&>> all;
  for (const auto* entry : entries) all.emplace_back(entry->first, entry->second);
  return all;
}

void Groups::require_room() const {
  if (rows_.size() <= kMostRows && cells_ <= kMostCellsOfRows) return;
  throw limit_error(
      "a survey has at most {} rows, whose boards have at most {} cells, and this one has more; "
      "move a measure with many values from <by> to <max> or <min>, and name a new checkpoint if "
      "there is one",
      with_commas(kMostRows), with_commas(kMostCellsOfRows));
}

}  // namespace firenet
