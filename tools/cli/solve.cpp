#include <unistd.h>

#include <memory>

#include <fmt/format.h>

#include <firenet/error.hpp>
#include <firenet/registry.hpp>
#include <firenet/table.hpp>

#include "cli/command.hpp"
#include "cli/terminal.hpp"
#include "io/certificate_json.hpp"
#include "io/draw.hpp"
#include "io/numbers.hpp"
#include "io/svg.hpp"
#include "read/read_file.hpp"

namespace firenet::cli {
namespace {

enum class Form { answer, placement, json, svg };

Form form_of(const Arguments& arguments) {
  if (arguments.format() == "json") return Form::json;
  if (arguments.format() == "svg") return Form::svg;
  return arguments.has("--show") ? Form::placement : Form::answer;
}

class Answers {
 public:
  // Without a solver, each board gets the one that suits it.
  Answers(const Solver* solver, Form form, OutputFile& output)
      : solver_(solver), form_(form), output_(output), colour_(wants_colour(output)) {}

  void add(const Board& board) {
    const Solver& solver = solver_ != nullptr ? *solver_ : default_solver(board);
    const int answer = solver.solve(board);
    if (form_ == Form::answer) return write_line(answer);

    const Certificate certificate = certify(board);
    if (answer != certificate.answer()) {
      throw CheckError(fmt::format("{} gives {} for this {} board, whose certified answer is {}",
                                   solver.name(), answer, to_string(board.shape()),
                                   certificate.answer()));
    }
    if (form_ == Form::json) return write_json_line(output_, board, certificate);
    if (form_ == Form::svg) return picture_.add(board, certificate);
    write_line(answer);
    output_.write(draw_placement(board, certificate, colour_) + '\n');
  }

  void finish() {
    if (form_ == Form::svg) output_.write(picture_.to_svg());
    output_.commit();
  }

 private:
  void write_line(int answer) {
    output_.write(fmt::format_int(answer).c_str());
    output_.write("\n");
  }

  const Solver* solver_;
  Form form_;
  OutputFile& output_;
  bool colour_;
  Picture picture_;
};

void solve_files(const Arguments& arguments, Answers& answers, OutputFile& output) {
  const Symbols symbols(
      {arguments.text("--open"), arguments.text("--wall"), arguments.text("--hole")});
  std::vector<std::string> paths = arguments.all("FILE");
  if (paths.empty()) {
    paths.emplace_back("-");
    if (isatty(STDIN_FILENO) != 0) remark("note: type a size and its rows; 0 or Ctrl-D ends");
  }
  const auto flush = [&] { output.flush(); };
  const auto flush_and_remark = [&](const std::string& message) {
    flush();
    remark(message);
  };
  try {
    for (const std::string& path : paths) {
      for_each_board(
          path, symbols, flush_and_remark, [&](const Board& board) { answers.add(board); }, flush);
    }
  } catch (const Error&) {
    flush();  // The boards before a fault keep their answers.
    throw;
  }
}

ExitCode run(const Arguments& arguments) {
  arguments.exclude("--solver", {"--table"});
  arguments.require("--shape", "--index");
  arguments.require("--index", "--shape");
  arguments.exclude("--shape", {"FILE", "--open", "--wall", "--hole"});

  std::unique_ptr<Table> table;
  const Solver* solver = nullptr;
  if (const auto path = arguments.text("--table")) {
    table = std::make_unique<Table>(*path);
    solver = table.get();
  }
  if (const auto name = arguments.text("--solver")) solver = &find_solver(*name);

  OutputFile output(arguments.output());
  Answers answers(solver, form_of(arguments), output);
  if (const auto shape_text = arguments.text("--shape")) {
    const Shape shape = parse_shape(*shape_text);
    answers.add(Board(Layout(shape, arguments.integer("--index", 0, last_index(shape)).value())));
  } else {
    solve_files(arguments, answers, output);
  }
  answers.finish();
  return kSuccess;
}

}  // namespace

Command solve_command() {
  return {.name = "solve",
          .summary = "Answer the boards of a file, or one layout",
          .operands = {{.name = "FILE",
                        .help = "Boards, each a size and its rows (default: standard input)",
                        .repeats = true}},
          .options = {{"--shape", "SHAPE", "Answer one layout of this shape, such as 4 or 3x5"},
                      {"--index", "I", "Its index: bit row * cols + col is set for a wall"},
                      {"--solver", "NAME", "Use this solver (default: the best for each board)"},
                      {"--table", "FILE", "Look the answers up in this table"},
                      {"--show", "", "Draw a best placement, with @ for a blockhouse"},
                      {"--open", "CHARS", "The symbols of open cells (default: .)"},
                      {"--wall", "CHARS", "The symbols of walls (default: Xx#)"},
                      {"--hole", "CHARS", "The symbols of holes, which bullets pass over"},
                      kOutputOption},
          .formats = {"text", "json", "svg"},
          .examples = {R"(printf '2\nXX\n.X\n0\n' | firenet solve)",
                       "firenet solve --shape 4 --index 770 --format svg -o board.svg"},
          .run = run};
}

}  // namespace firenet::cli
