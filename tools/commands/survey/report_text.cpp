// Surveys as text, which fits a screen, and as CSV, which has everything.
#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/text/columns.hpp"
#include "base/text/csv.hpp"
#include "base/text/numbers.hpp"
#include "boards/formats/draw.hpp"
#include "boards/measure/guards.hpp"
#include "commands/survey/report.hpp"
#include "core/order.hpp"

namespace firenet {
namespace {

constexpr std::size_t kRowsAtEachEnd = 15;
constexpr std::size_t kLineWidth = 100;
constexpr std::size_t kLongestValue = 40;

class SurveyText {
 public:
  explicit SurveyText(const SurveyJob& job) : job_(job), question_(job.question) {}

  std::string text() && {
    const std::string rows = table();
    std::string text = fmt::format("A survey of {}{}.\n\n{}", job_.coverage(), job_.caveat(), rows);
    if (!left_out_.empty())
      text +=
          fmt::format("\nLeft out: {}. --format csv has everything.\n", fmt::join(left_out_, ", "));
    text += extreme_of_all();
    for (const std::string& line : compiler_notes(job_.counted_with)) text += '\n' + line + '\n';
    return text;
  }

 private:
  void leave_out(const std::string& what) {
    if (std::ranges::count(left_out_, what) == 0) left_out_.push_back(what);
  }

  std::string shown(const Value& value) {
    std::string text =
        value.numbers().size() == 1 && value > 0 ? with_commas(to_string(value)) : to_string(value);
    if (text.size() <= kLongestValue) return text;
    leave_out("the ends of long values");
    return text.substr(0, kLongestValue - 3) + "...";
  }

  // To four places.
  std::string shown(const mpq_class& mean) {
    const mpz_class scaled(abs(mean) * 10'000 + mpq_class(1, 2));
    return fmt::format("{}{}.{:04}", mean < 0 ? "-" : "", shown(Value({scaled / 10'000})),
                       mpz_class(scaled % 10'000).get_ui());
  }

  std::string table() {
    std::vector<std::vector<std::string>> lines(1);
    for (const Measure& measure : question_.by) lines[0].push_back(measure.name);
    if (question_.extreme)
      lines[0].push_back((question_.seeks_max ? "max " : "min ") + question_.extreme->name);
    for (const Measure& measure : question_.means) lines[0].push_back(mean_column(measure));
    lines[0].emplace_back("count");
    std::vector<const Board*> boards = {nullptr};

    const std::size_t size = job_.rows.all().size();
    for (std::size_t i = 0; const auto& [key, row] : job_.rows.all()) {
      if (++i <= kRowsAtEachEnd || size - i < kRowsAtEachEnd || size == 2 * kRowsAtEachEnd + 1) {
        lines.emplace_back();
        for (const Value& value : values_of(key, row)) lines.back().push_back(shown(value));
        for (std::size_t m = 0; m < row.sums.size(); ++m)
          lines.back().push_back(shown(row.mean(m)));
        lines.back().push_back(with_commas(row.count));
        boards.push_back(&row.smallest);
      } else if (i == kRowsAtEachEnd + 1) {
        lines.emplace_back(lines[0].size(), "...");
        boards.push_back(nullptr);
        leave_out(counted(size - 2 * kRowsAtEachEnd, "row"));
      }
    }
    std::string text;
    for (std::size_t i = 0; const std::string& line : in_columns(lines, 0)) {
      text += line + (i == 0 ? "  smallest board" : board_after(line, boards[i])) + '\n';
      ++i;
    }
    return text;
  }

  std::string board_after(const std::string& line, const Board* board) {
    if (board == nullptr) return "";
    if (line.size() + board->cells().size() + board->rows() < kLineWidth)
      return "  " + on_one_line(*board);
    leave_out("large boards");
    return fmt::format("  (one of {})", to_string(board->shape()));
  }

  std::string extreme_of_all() {
    if (!question_.extreme || job_.rows.all().empty()) return "";
    Rows all;
    for (const auto& [key, row] : job_.rows.all()) all.add(question_, {}, row);
    const Row& row = all.all().begin()->second;
    const bool asks_for_guards = !question_.extreme->is_builtin("answer") &&
                                 std::ranges::any_of(question_.columns(), [](const Measure& one) {
                                   return one.is_builtin("guards");
                                 });
    const std::string drawing = asks_for_guards
                                    ? draw_beside(row.smallest, "fewest guards", place_guards)
                                    : draw_beside_best(row.smallest);
    return fmt::format("\nThe {} value of {} is {}, on {}.{}\n{}",
                       question_.seeks_max ? "largest" : "smallest", question_.extreme->name,
                       shown(row.extreme), counted(row.count, job_.noun()),
                       drawing.empty() || row.count == 1 ? "" : " The smallest of them:", drawing);
  }

  const SurveyJob& job_;
  const Question& question_;
  std::vector<std::string> left_out_;
};

}  // namespace

std::string to_text(const SurveyJob& job) { return SurveyText(job).text(); }

std::string to_csv(const SurveyJob& job) {
  std::string text;
  for (const Measure& measure : job.question.columns()) text += csv_field(measure.name) + ',';
  for (const Measure& measure : job.question.means) text += csv_field(mean_column(measure)) + ',';
  text += "count,board\n";
  for (const auto& [key, row] : job.rows.all()) {
    for (const Value& value : values_of(key, row)) text += to_string(value) + ',';
    for (std::size_t m = 0; m < row.sums.size(); ++m) text += as_decimal(row.mean(m)) + ',';
    text += fmt::format("{},{}\n", row.count, on_one_line(row.smallest));
  }
  return text;
}

}  // namespace firenet
