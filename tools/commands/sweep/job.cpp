// The findings of a sweep: adding them up, and storing them as JSON.
#include "commands/sweep/job.hpp"

#include <algorithm>
#include <set>

#include "base/system/message.hpp"
#include "base/text/json.hpp"
#include "base/text/numbers.hpp"
#include "base/text/printable.hpp"
#include "boards/census/census.hpp"
#include "boards/formats/draw.hpp"
#include "commands/sweep/lineup.hpp"
#include "core/order.hpp"

namespace firenet {
namespace {

constexpr std::size_t kCounterexamples = 3;

}  // namespace

bool ShapeResult::ok() const {
  return std::ranges::all_of(solvers, [](const auto& solver) { return solver.mismatches == 0; });
}

ShapeResult empty_result(Shape shape, const std::vector<ChosenSolver>& solvers) {
  if (solvers.size() < 2) throw InputError("a sweep needs at least two solvers to compare");
  ShapeResult result{shape};
  for (const ChosenSolver& chosen : solvers) {
    const Solver* solver = chosen.solver;
    if (std::ranges::count(result.solvers, solver->name(), &SolverResult::name) != 0)
      throw input_error("the solver {} is named twice", solver->name());
    result.solvers.push_back({solver->name()});
  }
  return result;
}

bool is_among_smallest(const std::vector<Mismatch>& smallest, const Board& board) {
  return smallest.size() < kCounterexamples || is_smaller_board(board, smallest.back().board);
}

void keep_if_small(std::vector<Mismatch>& smallest, Mismatch candidate) {
  // A sample can draw a board twice.
  if (std::ranges::count(smallest, candidate.board, &Mismatch::board) != 0) return;
  const auto at =
      std::ranges::upper_bound(smallest, candidate.board, is_smaller_board, &Mismatch::board);
  smallest.insert(at, std::move(candidate));
  if (smallest.size() > kCounterexamples) smallest.pop_back();
}

std::vector<std::uint64_t> dense_answers(const ShapeResult& result) {
  std::vector<std::uint64_t> answers(result.answers.empty() ? 0
                                                            : result.answers.rbegin()->first + 1);
  for (const auto& [answer, boards] : result.answers) answers[answer] = boards;
  return answers;
}

void add_result(SolverResult& total, const SolverResult& part) {
  total.boards += part.boards;
  total.seconds += part.seconds;
  total.mismatches += part.mismatches;
  for (const auto& [name, function] : part.functions) {
    total.functions[name].boards += function.boards;
    total.functions[name].mismatches += function.mismatches;
  }
  if (part.counterexamples.empty()) return;
  if (total.counterexamples.empty() ||
      is_smaller_board(part.counterexamples[0].board, total.counterexamples[0].board)) {
    total.shrunk = part.shrunk;
  }
  for (const Mismatch& found : part.counterexamples) keep_if_small(total.counterexamples, found);
}

void add_result(ShapeResult& total, const ShapeResult& part) {
  total.boards += part.boards;
  for (const auto& [answer, boards] : part.answers) total.answers[answer] += boards;
  for (const SolverResult& solver : part.solvers) {
    const auto same = std::ranges::find(total.solvers, solver.name, &SolverResult::name);
    add_result(
        same != total.solvers.end() ? *same : total.solvers.emplace_back(SolverResult{solver.name}),
        solver);
  }
}

namespace {

// Past this, in all shapes together, a list with a count for every answer would be mostly zeros.
constexpr std::int64_t kMostCellsForLists = 1 << 22;

Json write_mismatch(const Mismatch& mismatch, bool with_index) {
  Json json;
  const auto layout = mismatch.board.layout();
  if (layout && with_index) json["index"] = std::to_string(layout->index());
  json["board"] = rows_of(mismatch.board);
  json["expected"] = mismatch.expected;
  json["actual"] = mismatch.actual;
  return json;
}

Mismatch read_mismatch(const Json& json) {
  const Board board = board_of_rows(json.at("board"));
  return {board, static_cast<int>(read_count(json.at("expected"), largest_answer(board.shape()))),
          json.at("actual")};
}

SolverResult read_solver(const Json& json, const ShapeResult& space) {
  SolverResult solver{json.at("name"), json.at("seconds")};
  solver.boards =
      json.contains("layouts") ? read_count(json["layouts"], space.boards) : space.boards;
  solver.mismatches = read_count(json.at("mismatches"), solver.boards);
  for (const Json& entry : read_array(json.at("counterexamples"))) {
    Mismatch found = read_mismatch(entry);
    expect(found.board.shape() == space.shape, "a counterexample has the wrong shape");
    keep_if_small(solver.counterexamples, std::move(found));
  }
  if (json.contains("shrunk")) solver.shrunk = read_mismatch(json["shrunk"]);
  const Json functions = json.value("functions", Json::object());
  for (const auto& [name, function] : functions.items()) {
    solver.functions[printable(name)] = {read_count(function.at("layouts"), solver.boards),
                                         read_count(function.at("mismatches"), solver.mismatches)};
  }
  expect(solver.counterexamples.empty() == (solver.mismatches == 0),
         "the mismatches and the counterexamples disagree");
  expect(!solver.name.empty() && solver.name == printable(solver.name),
         "a solver has no proper name");
  expect(solver.seconds >= 0, "a time is negative");
  return solver;
}

Json write_answers(const ShapeResult& space, bool as_list) {
  if (as_list) return dense_answers(space);
  Json::object_t answers;
  for (const auto& [answer, boards] : space.answers)
    answers.emplace_back(std::to_string(answer), boards);
  return answers;
}

void read_answers(const Json& json, ShapeResult& space) {
  std::uint64_t left = space.boards;
  for (const auto& [key, value] : json.items()) {
    const auto answer =
        static_cast<int>(parse_integer(key, "an answer", 0, largest_answer(space.shape)));
    const std::uint64_t boards = read_count(value, left);
    if (boards != 0) space.answers[answer] += boards;
    left -= boards;
  }
  expect(left == 0, "a histogram does not add up to its layouts");
}

Message flawed_solvers(const SweepJob& job) {
  std::set<std::string> names;
  for (const ShapeResult& space : job.spaces) {
    for (const SolverResult& solver : space.solvers) {
      if (!job.identity.files.contains(solver.name) && !is_exact_builtin(solver.name))
        names.insert(solver.name);
    }
  }
  if (names.empty()) return "only exact built-in solvers";
  return message("<solvers='{}'>", fmt::join(names, ","));
}

}  // namespace

Json json_of(const SolverResult& solver, std::optional<std::uint64_t> boards) {
  Json json = {{"name", solver.name},
               {"seconds", solver.seconds},
               {"mismatches", solver.mismatches},
               {"counterexamples", Json::array()}};
  for (const Mismatch& found : solver.counterexamples)
    json["counterexamples"].push_back(write_mismatch(found, true));
  if (solver.shrunk) json["shrunk"] = write_mismatch(*solver.shrunk, false);
  if (solver.boards != boards) json["layouts"] = solver.boards;
  for (const auto& [name, function] : solver.functions)
    json["functions"][name] = {{"layouts", function.boards}, {"mismatches", function.mismatches}};
  return json;
}

bool SweepJob::ok() const { return std::ranges::all_of(spaces, &ShapeResult::ok); }

void SweepJob::add_findings(const Job& other) {
  for (std::size_t i = 0; i < spaces.size(); ++i)
    add_result(spaces[i], dynamic_cast<const SweepJob&>(other).spaces[i]);
}

void SweepJob::write_findings(Json& json) const {
  std::int64_t cells = 0;
  for (const ShapeResult& space : spaces) cells += space.shape.cells();
  for (std::size_t i = 0; i < spaces.size(); ++i) {
    Json& entry = json["spaces"][i];
    entry["answers"] = write_answers(spaces[i], cells <= kMostCellsForLists);
    for (const SolverResult& solver : spaces[i].solvers)
      entry["solvers"].push_back(json_of(solver, spaces[i].boards));
  }
}

void SweepJob::read_findings(const Json& json) {
  for (std::size_t i = 0; const Json& entry : json["spaces"]) {
    ShapeResult& space =
        spaces.emplace_back(ShapeResult{identity.scope.shapes[i], visited[i].boards});
    read_answers(entry.at("answers"), space);
    for (const Json& solver : read_array(entry.at("solvers")))
      space.solvers.push_back(read_solver(solver, space));
    expect(space.solvers.size() >= 2, "a space has fewer than two solvers");
    ++i;
  }
  identity.question = flawed_solvers(*this);
}

std::vector<SolverResult> SweepJob::totals() const {
  ShapeResult total{Shape(1, 1)};
  for (const ShapeResult& space : spaces) add_result(total, space);
  return total.solvers;
}

std::string SweepJob::coverage_by_solver() const {
  std::string text = coverage();
  for (const SolverResult& solver : totals()) {
    if (identity.files.contains(solver.name) && solver.boards < boards())
      text += fmt::format("; {} saw only {} of them", solver.name, with_commas(solver.boards));
    for (const auto& [name, function] : solver.functions) {
      if (function.boards == solver.boards) continue;
      text += fmt::format("; {} of {} saw {} of them", name, solver.name,
                          function.boards == 0 ? "none" : with_commas(function.boards));
    }
  }
  return text + caveat();
}

std::uint64_t SweepJob::mismatches() const {
  std::uint64_t sum = 0;
  for (const ShapeResult& space : spaces) {
    for (const SolverResult& solver : space.solvers) sum += solver.mismatches;
  }
  return sum;
}

std::vector<Mismatch> SweepJob::smallest_mismatches() const {
  std::vector<Mismatch> smallest;
  for (const ShapeResult& space : spaces) {
    for (const SolverResult& solver : space.solvers) {
      for (const Mismatch& found : solver.counterexamples) keep_if_small(smallest, found);
      if (solver.shrunk) keep_if_small(smallest, *solver.shrunk);
    }
  }
  return smallest;
}

std::optional<Board> SweepJob::smallest_counterexample() const {
  std::vector<Mismatch> smallest;
  for (const ShapeResult& space : spaces) {
    for (const SolverResult& solver : space.solvers) {
      if (solver.mismatches != 0)
        keep_if_small(smallest, solver.shrunk.value_or(solver.counterexamples[0]));
    }
  }
  return smallest.empty() ? std::nullopt : std::optional(smallest[0].board);
}

std::vector<std::string> SweepJob::partial_solvers() const {
  std::set<std::string> names;
  for (const ShapeResult& space : spaces) {
    for (const SolverResult& solver : space.solvers) {
      if (solver.boards != space.boards) names.insert(solver.name);
    }
  }
  return {names.begin(), names.end()};
}

}  // namespace firenet
