#include <fmt/format.h>

#include "base/text/json.hpp"
#include "base/text/numbers.hpp"
#include "base/text/rows.hpp"
#include "boards/formats/draw.hpp"
#include "boards/measure/guards.hpp"
#include "commands/search/search.hpp"
#include "engine/job/job.hpp"

namespace firenet {
namespace {

std::string searched_boards(const SearchResult& result) {
  Scope scope{result.plan.selection};
  for (const Found& found : result.found) scope.shapes.push_back(found.board.shape());
  return scope.describe("the " + plural(scope.noun()));
}

std::map<std::string, std::string> compilers_of(const SearchPlan& plan) {
  Job job({"search", {plan.selection}});
  job.note_compiler(plan.measure);
  return job.counted_with;
}

std::string verdict_of(const SearchResult& result) {
  std::uint64_t tries = 0;
  for (const Found& found : result.found) tries += found.tries;
  const auto proved = std::ranges::count(result.found, true, &Found::is_proved);
  const char* subject = result.found.size() == 1 ? "This is" : "These are";
  const char* ending = result.is_finished ? "" : ", before the search was interrupted";
  if (proved == std::ssize(result.found) && result.plan.is_exact) {
    std::vector<std::string> covered;
    for (const Found& found : result.found) {
      covered.push_back(
          fmt::format("{}! = {}", found.board.rows(),
                      with_commas(mpz_class(mpz_class::factorial(found.board.rows())).get_str())));
    }
    return fmt::format("{} optimal: a proof by bounds covered all {} permutation grids{}.", subject,
                       fmt::join(covered, " and "), ending);
  }
  if (proved == std::ssize(result.found)) {
    return fmt::format(
        "{} optimal among {}, since no board can have a {} value. It took {} (seed {}){}.", subject,
        searched_boards(result), result.plan.seeks_max ? "larger" : "smaller",
        counted(tries, "try", "tries"), result.plan.seed, ending);
  }
  return fmt::format(
      "{} the best found in {} (seed {}) among {}{}. {} no proof: a better board may exist.",
      subject, counted(tries, "try", "tries"), result.plan.seed, searched_boards(result), ending,
      proved == 0 ? "That is" : "Where one is not marked as proved, that is");
}

}  // namespace

std::vector<std::string> closing_lines(const SearchResult& result) {
  std::vector<std::string> lines = compiler_notes(compilers_of(result.plan));
  lines.push_back(verdict_of(result));
  return lines;
}

std::string to_text(const SearchResult& result) {
  const Measure& measure = result.plan.measure;
  std::string text;
  for (const auto& [board, value, tries, is_proved] : result.found) {
    const std::string drawing = measure.is_builtin("guards")
                                    ? draw_beside(board, "fewest guards", place_guards)
                                    : draw_beside_best(board);
    text += fmt::format(
        "{}: the {} {} found is {}{}.\n{}\n", to_string(board.shape()),
        result.plan.seeks_max ? "largest" : "smallest", measure.name,
        value > 0 ? with_commas(to_string(value)) : to_string(value),
        is_proved ? ", which is proved to be optimal" : "",
        drawing.empty()
            ? "    The board is too large to show; --save FILE or --format csv writes it.\n"
            : drawing);
  }
  for (const std::string& line : closing_lines(result)) text += line + '\n';
  return text;
}

Rows rows_of(const SearchResult& result) {
  const Measure& measure = result.plan.measure;
  Rows rows{{measure.name, "board", "proved"}};
  for (const Found& found : result.found)
    rows.add({measure.field_of(found.value),
              {Field::Type::board, on_one_line(found.board)},
              found.is_proved});
  return rows;
}

std::string to_json(const SearchResult& result) {
  const Measure& measure = result.plan.measure;
  Json json = {{"version", kJsonVersion},
               {"kind", "search"},
               {result.plan.seeks_max ? "max" : "min", measure.name},
               {"space", searched_boards(result)},
               {"seed", std::to_string(result.plan.seed)},
               {"finished", result.is_finished},
               {"verdict", verdict_of(result)}};
  if (const auto compilers = compilers_of(result.plan); !compilers.empty())
    json["counted_with"] = compilers;
  for (const Found& found : result.found) json["tries"].push_back(found.tries);
  json["rows"] = json_of(rows_of(result));
  return to_text(json);
}

}  // namespace firenet
