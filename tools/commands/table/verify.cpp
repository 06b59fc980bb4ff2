#include <fmt/format.h>

#include "base/text/numbers.hpp"
#include "base/text/printable.hpp"
#include "boards/formats/draw.hpp"
#include "commands/sweep/sweep.hpp"
#include "commands/table/table.hpp"
#include "commands/table/table_file.hpp"
#include "commands/table/values.hpp"

namespace firenet {
namespace {

constexpr std::uint64_t kMostCheckedInFull = 1 << 25;
constexpr std::uint64_t kSampleSize = 1 << 22;
constexpr std::uint64_t kMostMeasuredBesideProof = 1 << 16;

void check_sample(const Table& table, const Measure& measure, ValueCheck& check) {
  const Space sample(table.shape(),
                     {.with_holes = table.has_holes(), .sample = Sample{kMostMeasuredBesideProof}});
  Batch batch;
  parts_of(sample)[0].fill({0, sample.size()}, batch);
  const std::vector<int> stored = look_up(table, batch);
  const Numbers values = std::get<Numbers>(measure.of(batch));
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] != stored[i] && ++check.mismatches == 1)
      check.first = {batch.board(i), static_cast<int>(values[i]), stored[i]};
  }
  check.looked_up = sample.size();
}

}  // namespace

ChosenSolver as_chosen(const Table& table) {
  require_answers(table);
  return {&table, false, table.is_compact() ? "automaton" : table.name(), {table.checksum()}};
}

AnswerCheck check_answers(const Table& table, const Context& context) {
  // A flat table does not say which solver built it.
  std::vector<ChosenSolver> solvers = {as_chosen(table), {&find_solver("bitsliced")}};
  if (!table.is_compact()) solvers.push_back({&find_solver("automaton")});
  const TableHeader& header = file_of(table).header();
  Selection selection{.with_holes = table.has_holes()};
  if (table.is_compact() && header.last_index() >= kMostCheckedInFull)
    selection.sample = Sample{kSampleSize};
  const Space space(table.shape(), selection);
  Sweep sweep({space, solvers, {}, SweepRequest::Adds::nothing, {.refuses_huge_jobs = false}}, {});
  context.progress.start({"checking", plural(header.noun()), space.size()});
  Progress in_this_stage(nullptr, [&](std::uint64_t done) { context.progress.advance(done); });
  sweep.run({context.threads, in_this_stage});
  SweepJob job = sweep.job();
  job.identity.files[table.name()] = solvers[0].fingerprint;
  if (!table.is_compact()) return {job, std::nullopt};
  return {job, prove_transitions(table.shape().narrow_side(), header.radix,
                                 file_of(table).transitions(), context.threads)};
}

const Measure& measure_of(const Table& table, const std::vector<Measure>& own) {
  const TableHeader& header = file_of(table).header();
  const auto mine = std::ranges::find(own, header.measure,
                                      [](const Measure& one) { return printable(one.name); });
  if (mine != own.end()) return *mine;
  if (!header.fingerprint) return find_measure(header.measure);
  throw input_error(
      "the checksums are right, but the values cannot be checked without the measure {}; "
      "give a file that defines it as <measure_plugin=FILE>",
      header.measure);
}

bool has_proof_of_guards(const TableHeader& header) {
  return header.is_compact && header.are_guards() && can_prove_guards(header.shape, header.radix);
}

ValueCheck check_values(const Table& table, const Measure& measure, const Context& context) {
  const TableHeader& header = file_of(table).header();
  const auto fingerprint =
      measure.fingerprint ? std::optional(measure.fingerprint->sources) : std::nullopt;
  ValueCheck check{header, fingerprint == header.fingerprint, has_proof_of_guards(header)};
  ValueRange range;
  const auto compare = [&](const ValueRun& run) {
    range.add(run.stored);
    for (std::size_t i = 0; i < run.values.size(); ++i) {
      if (run.values[i] == run.stored[i] || ++check.mismatches > 1) continue;
      Batch batch;
      batch.reset({header.shape, table.has_holes(), true}, {run.first + i, run.first + i + 1});
      check.first = {batch.board(0), run.values[i], run.stored[i]};
    }
  };
  if (check.is_by_proof && header.last_index() >= kMostMeasuredBesideProof) {
    check_sample(table, measure, check);
    range = {0, largest_answer(header.shape)};
  } else {
    for_all_values(header, measure, "checking", context, compare,
                   [&](const Batch& batch) { return look_up(table, batch); });
    check.looked_up = header.last_index() + 1;
  }
  if (check.is_by_proof && check.ok()) {
    check.first = prove_guards(header.shape, header.radix, header.cells_in_step(),
                               file_of(table).steps(), context);
    check.mismatches = check.first ? 1 : 0;
  }
  if (check.ok() && (range.least != header.least || range.most != header.most))
    throw DamageError(file_of(table).name() +
                      " is damaged: its header has the wrong range of values");
  return check;
}

std::string describe(const ValueCheck& check) {
  if (const TableContents& all = check.contents; check.is_by_proof) {
    if (!check.ok()) return "the proof of its entries failed";
    return fmt::format(
        "its entries proved for all {}^{} {} by an independent method, and {} {} looked up",
        all.radix.base(), all.shape.cells(), plural(all.noun()),
        check.looked_up > all.last_index() ? "all" : "a sample of",
        counted(check.looked_up, "value"));
  }
  return fmt::format(
      "all {} looked up and compared with {}, by {}",
      counted(check.contents.last_index() + 1, "value"), check.contents.measure,
      check.is_same_code ? "the same code again" : "code that is not byte for byte what built it");
}

std::string describe_mismatch(const ValueCheck& check) {
  const auto& [board, expected, actual] = check.first.value();
  return fmt::format("for {}, {} is {} and the table has {}", on_one_line(board),
                     check.contents.measure, expected, actual);
}

std::string describe(const AnswerCheck& check) {
  const std::vector<SolverResult>& solvers = check.job.spaces[0].solvers;
  std::string swept =
      fmt::format("{} {} checked against {}{}",
                  check.job.identity.scope.selection.sample ? "a sample of" : "all",
                  counted(check.job.boards(), "answer"), solvers[1].name,
                  solvers.size() > 2 ? " and " + solvers[2].name + ", two independent methods"
                                     : ", an independent method");
  if (!check.proof) return swept;
  const TableContents all{check.job.spaces[0].shape,
                          Radix(check.job.identity.scope.selection.with_holes)};
  return check.proof->ok()
             ? fmt::format("its entries proved for all {}^{} {}, and {}", all.radix.base(),
                           all.shape.cells(), plural(all.noun()), swept)
             : "the proof of its entries failed";
}

}  // namespace firenet
