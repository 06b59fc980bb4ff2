#include "commands/search/search.hpp"

#include "boards/formats/read/read_file.hpp"
#include "cli/measure_options.hpp"
#include "cli/space_options.hpp"
#include "cli/terminal.hpp"

namespace firenet::cli {
namespace {

const auto kFrom = text({"--from", "FILE", "Start from the boards of FILE", Role::input_file});
const auto kSaveBest =
    text({"--save", "FILE", "Write the best boards as an input file", Role::output_file});

// A saved board has its holes as o.
std::vector<Board> boards_to_start_from(const Arguments& arguments, const SpaceRequest& space) {
  std::vector<Board> boards;
  const std::optional<std::string> path = arguments.get(kFrom);
  if (!path) return boards;
  SymbolFlags symbols = space.symbols;
  if (!symbols.open && !symbols.wall && !symbols.hole) symbols.hole = "o";
  read_listed_boards(*path, Symbols(symbols), remark, [&](const Board& board) {
    boards.push_back(board);
    return true;
  });
  if (boards.empty()) throw input_error("{} holds no board", *path);
  return boards;
}

void save_boards(OutputFile& file, const ProblemWriter& writer, const std::vector<Found>& found) {
  std::string text = writer.opening(found.size());
  for (const Found& one : found) writer.append(one.board, text);
  print(file, text + writer.closing());
}

ExitCode search_and_print(const Arguments& arguments) {
  const std::vector<Measure> own = load_own_measures(arguments, arguments.texts(kPlugin));
  const SpaceRequest space = request_of(arguments, own);
  const SearchPlan plan = plan_search({space, arguments, boards_to_start_from(arguments, space)},
                                      context_of(arguments));
  Sheet sheet = sheet_of(arguments, own, plan.measure.name);

  OutputFile output(output_of(arguments));
  std::optional<OutputFile> saved;
  open_saved_file(arguments, saved, kSaveBest);
  std::vector<Part> parts;
  for (const SizeSearch& size : plan.sizes) parts.push_back(size.drawn);
  const ProblemWriter writer = saved ? writer_of(arguments, joined(parts, "")) : ProblemWriter();

  const auto report = [&](const SearchResult& result) {
    const std::string format = format_of(arguments);
    if (saved) save_boards(*saved, writer, result.found);
    if (format == "svg") {
      for (const Found& found : result.found) sheet.add(found.board);
      print(output, sheet.to_svg());
    } else {
      print_report(output, result, format);
    }
    if (format == "svg" || is_row_format(format)) {
      for (const std::string& line : closing_lines(result)) remark({line});
    }
  };
  defer_interrupts();
  try {
    report(run_search(plan, context_of(arguments), [&](const SearchResult& so_far) {
      if (!so_far.found.empty()) report(so_far);
      die_if_interrupted();
    }));
  } catch (const PluginFailure& failure) {
    if (saved) save_boards(*saved, writer, {{*failure.board, {}, 0}});
    throw;
  }
  return kSuccess;
}

}  // namespace

Command search_command() {
  return {
      .name = "search",
      .summary = "Look for a board with an extreme measure, in a space too large to visit",
      .options = space_flags() + problem_options() + search_options() + kPluginOptions +
                 Options{&kFrom, &kSaveBest, &kCaption, &kPlain, &kThreads, &kOutput},
      .formats = {"text", "csv", "md", "tex", "json", "svg"},
      .examples = {"firenet search 9 --max answer --tries 100000 --save best.txt",
                   "firenet search 8,9 --family permutations --max complete-placements --exact",
                   "firenet search 7 --walls 10 --min best-placements --tries 9000 -o rare.svg"},
      .run = search_and_print,
      .svg_if = {&kCaption, &kPlain},
      .refused = {&space_option("unique"), &space_option("assume_symmetric"),
                  &space_option("limit"), &space_option("input")}};
}

}  // namespace firenet::cli
