#include <unistd.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <firenet/error.hpp>
#include <firenet/registry.hpp>

#include "base/text/numbers.hpp"
#include "boards/formats/answers.hpp"
#include "boards/formats/draw.hpp"
#include "boards/formats/read/read_file.hpp"
#include "boards/measure/guards.hpp"
#include "cli/measure_options.hpp"
#include "cli/space_options.hpp"
#include "cli/terminal.hpp"
#include "core/cost.hpp"

namespace firenet::cli {
namespace {

const Option kFiles = {.name = "FILE",
                       .value = "",
                       .help = "Boards, each a size and its rows (default: standard input)",
                       .role = Role::input_file,
                       .repeats = true};
const auto kLayoutShape =
    shape({"--shape", "SHAPE", "Answer one layout of this shape, such as 4 or 3x5"});
const auto kIndex = text({"--index", "I", "Its index: bit row * cols + col is set for a wall"});
const auto kSolver =
    text({"--solver", "NAME", "Use this solver (default: the best for each board)"});
const Option kShow = flag("--show", "Draw a best placement, with @ for a blockhouse");

const Option kCountPlacements =
    flag("--count", "Add the number of legal placements of 0, 1, 2... blockhouses");

enum class Output { answer, placement, json, svg };

Output output_kind_of(const Arguments& arguments) {
  if (format_of(arguments) == "json") return Output::json;
  if (format_of(arguments) == "svg") return Output::svg;
  return arguments.has(kShow) ? Output::placement : Output::answer;
}

std::vector<Measure> measures_of(const Arguments& arguments, const std::vector<Measure>& own) {
  std::vector<Measure> named;
  for (const std::string& name : measure_names(arguments.texts(kMeasures), own)) {
    if (std::ranges::count(named, name, &Measure::name) != 0)
      throw input_error("--measures has {} twice; give it once", name);
    named.push_back(find_measure(name, own));
  }
  return named;
}

class Answers {
 public:
  // Without a solver, each board gets the one that suits it.
  Answers(const Solver* solver, const Arguments& arguments, const std::vector<Measure>& own,
          OutputFile& output)
      : solver_(solver),
        form_(output_kind_of(arguments)),
        counts_(arguments.has(kCountPlacements)),
        measures_(measures_of(arguments, own)),
        problem_(problem_of(arguments)),
        output_(output),
        colour_(wants_colour(output)),
        sheet_(sheet_of(arguments, own)) {}

  void add(const Board& board) {
    if (may_wait(board)) return wait(board);
    write_waiting();
    if (form_ == Output::answer && !counts_ && measures_.empty())
      return write_line(solver_->solve(board), "");
    // A sheet checks what it draws, so only a solver needs a certificate beside that.
    if (form_ == Output::svg && solver_ == nullptr) return sheet_.add(board);
    const std::string measured =
        form_ == Output::json ? measured_json(board) : measured_text(board);
    const Certificate certificate = certify(board);
    const int answer = solver_ != nullptr ? solver_->solve(board) : certificate.answer();
    if (answer != certificate.answer()) {
      throw CheckError(fmt::format("{} gives {} for this {} board, whose certified answer is {}",
                                   solver_->name(), answer, to_string(board.shape()),
                                   certificate.answer()));
    }
    if (form_ == Output::json) return write_json_line(output_, board, certificate, measured);
    if (form_ == Output::svg) return sheet_.add(board);
    write_line(answer, measured);
    if (form_ != Output::placement) return;
    output_.write(draw_placement(board, certificate.blockhouses, colour_) + '\n');
    if (asks_for_guards())
      output_.write("fewest guards:\n" + draw_placement(board, place_guards(board), colour_) +
                    '\n');
  }

  void flush() {
    write_waiting();
    output_.flush();
  }

  void finish() {
    flush();
    if (form_ == Output::svg) output_.write(sheet_.to_svg());
    output_.commit();
  }

 private:
  // Boards of one shape wait for each other, since a solver is many times faster on them together.
  // A board that could fail does not, so that the boards before it keep their answers.
  bool may_wait(const Board& board) const {
    constexpr int kWidestQuick = 8;  // No measure refuses such a board, or takes long for it.
    if (form_ != Output::answer || counts_) return false;
    if (solver_ != nullptr) return is_builtin_ && measures_.empty() && solver_->supports(board);
    return std::ranges::all_of(measures_, [&](const Measure& one) {
      return !one.fingerprint && one.kind != Measure::Kind::polynomial &&
             (one.join == nullptr || board.shape().narrow_side() <= kWidestQuick);
    });
  }

  void wait(const Board& board) {
    constexpr std::size_t kMostCells = 1 << 19;
    if (board.shape() != waiting_.shape()) write_waiting();
    if (waiting_.size() == 0) waiting_.reset({.shape = board.shape(), .has_holes = true}, {0, 0});
    waiting_.push_back(board);
    if (waiting_.size() >= kMostCells / std::max(board.shape().cells(), kMaxMaskCells))
      write_waiting();
  }

  void write_waiting() {
    if (waiting_.size() == 0) return;
    const Batch batch = std::exchange(waiting_, {});
    std::vector<int> answers(batch.size());
    if (solver_ == nullptr) {
      answer_batch(batch, std::span(answers));
    } else if (batch.size() < kBoardsWorthATable) {
      solver_->solve_boards(batch.boards(), answers);
    } else {
      batch.solve(*solver_, answers);
    }
    std::vector<Values> values;
    for (const Measure& measure : measures_) values.push_back(measure.of(batch));
    for (std::size_t i = 0; i < answers.size(); ++i) {
      std::string measured;
      for (std::size_t m = 0; m < values.size(); ++m)
        measured +=
            std::visit([&](const auto& list) { return text_of(measures_[m], list[i]); }, values[m]);
      write_line(answers[i], measured);
    }
  }

  static std::string text_of(const Measure& measure, const auto& value) {
    using std::to_string;
    return fmt::format("  {}: {}", measure.name, to_string(value));
  }

  bool asks_for_guards() const {
    return std::ranges::any_of(measures_,
                               [](const Measure& one) { return one.is_builtin("guards"); });
  }

  std::string measured_text(const Board& board) const {
    std::string text = counts_ ? ": " + to_string(polynomial_.of_board(board)) : "";
    for (const Measure& measure : measures_) text += text_of(measure, measure.of_board(board));
    return text;
  }

  std::string measured_json(const Board& board) const {
    std::vector<std::string> fields;
    for (const Measure& measure : measures_)
      fields.push_back(fmt::format("{}: {}", json_string(measure.name),
                                   measure.json_of(measure.of_board(board))));
    return (counts_ ? R"(, "placements": )" + polynomial_.json_of(polynomial_.of_board(board))
                    : "") +
           (fields.empty() ? "" : fmt::format(R"(, "measures": {{{}}})", fmt::join(fields, ", "))) +
           (asks_for_guards() ? R"(, "guard_cells": )" + json_cells(place_guards(board)) : "");
  }

  void write_line(int answer, const std::string& measured) {
    std::string text = problem_.output(++boards_, answer);
    if (!measured.empty()) text.insert(text.size() - 1, measured);
    output_.write(text);
  }

  const Solver* solver_;
  bool is_builtin_ = solver_ != nullptr && is_exact_builtin(solver_->name());
  Output form_;
  bool counts_;
  const Measure& polynomial_ = find_measure("rook-polynomial");
  std::vector<Measure> measures_;
  Problem problem_;
  std::uint64_t boards_ = 0;
  OutputFile& output_;
  Batch waiting_;
  bool colour_;
  Sheet sheet_;
};

void solve_files(const Arguments& arguments, Answers& answers) {
  const Symbols symbols(problem_of(arguments).symbols);
  std::vector<std::string> paths = arguments.texts(kFiles);
  if (paths.empty()) {
    paths.emplace_back("-");
    if (isatty(STDIN_FILENO) != 0) remark(note("type a size and its rows; 0 or Ctrl-D ends"));
  }
  const auto flush_and_remark = [&](const Remark& line) {
    answers.flush();
    remark(line);
  };
  try {
    for (const std::string& path : paths) {
      for_each_board(
          path, symbols, flush_and_remark, [&] { answers.flush(); },
          [&](const Board& board) { answers.add(board); });
    }
  } catch (const Error&) {
    answers.flush();  // The boards before a fault keep their answers.
    throw;
  }
}

ExitCode run_solve(const Arguments& arguments) {
  arguments.exclude(kSolver, {&kTable, &kPlugin});
  arguments.exclude(kTable, {&kPlugin});
  if (arguments.texts(kPlugin).size() > 1)
    throw InputError("solve takes one --plugin; 'firenet sweep' compares several");
  for (const Option* option : Options{&kCountPlacements, &kMeasures}) {
    if (arguments.has(*option) && format_of(arguments) == "svg")
      throw InputError(
          option->name +
          " does not combine with --format svg; --caption M writes one measure under each board");
  }
  arguments.require(kLayoutShape, kIndex);
  arguments.require(kIndex, kLayoutShape);
  arguments.exclude(kLayoutShape, problem_options() + Options{&kFiles});

  const SolverFiles files(arguments);
  const Solver* solver = files.solvers().empty() ? nullptr : files.solvers()[0].solver;
  if (const auto name = arguments.get(kSolver)) solver = &find_solver(*name);

  OutputFile output(output_of(arguments));
  Answers answers(solver, arguments, load_own_measures(arguments), output);
  if (const auto shape = arguments.get(kLayoutShape)) {
    answers.add(Board(Layout(
        *shape, parse_integer(arguments.get(kIndex).value(), kIndex.name, 0, last_index(*shape)))));
  } else {
    solve_files(arguments, answers);
  }
  answers.finish();
  return kSuccess;
}

}  // namespace

Command solve_command() {
  return {.name = "solve",
          .summary = "Answer the boards of a file, or one layout",
          .options = Options{&kFiles, &kLayoutShape, &kIndex, &kSolver} + kPluginOptions +
                     Options{&kDebug, &kTable, &kShow, &kCountPlacements, &kMeasures,
                             &measure_plugin_flag(), &kCaption, &kPlain, &kOutput} +
                     problem_options(),
          .formats = {"text", "json", "svg"},
          .examples = {R"(printf '2\nXX\n.X\n0\n' | firenet solve)",
                       "firenet solve --shape 4 --index 770 --measures guards,rook-polynomial",
                       "firenet solve --shape 4 --index 770 -o board.svg"},
          .run = run_solve,
          .svg_if = {&kCaption, &kPlain}};
}

}  // namespace firenet::cli
