// Reading boards from text, alone and with their answers.
#include <fmt/format.h>

#include <firenet/registry.hpp>

#include "bench/suites/suites.hpp"
#include "boards/formats/problem.hpp"
#include "boards/formats/read/board_reader.hpp"

namespace firenet::bench {
namespace {

struct Input {
  std::string text;
  std::int64_t boards = 0;
  std::int64_t answers = 0;  // Their sum.
};

Input make_input(Shape shape, int boards) {
  Input input;
  const Space space(shape, {.sample = Sample{static_cast<std::uint64_t>(boards)}});
  for (; input.boards < boards; ++input.boards) {
    const Board board = space.at(input.boards).value();
    ProblemWriter().append(board, input.text);
    input.answers += find_solver("matching").solve(board);
  }
  return input;
}

void time_reading(benchmark::State& state, const Input& input, bool solves) {
  Input found;
  for ([[maybe_unused]] const auto iteration : state) {
    found = {};
    BoardReader reader(bytes_of(input.text), "text", Symbols(), no_remarks);
    for (; const auto board = reader.next(); ++found.boards) {
      if (solves) found.answers += default_solver(*board).solve(*board);
    }
  }
  if (found.boards != input.boards || (solves && found.answers != input.answers)) {
    return reject(state, "reader");
  }
  state.SetItemsProcessed(state.iterations() * input.boards);
  state.SetBytesProcessed(state.iterations() * std::ssize(input.text));
}

void add_input(Shape shape, int boards) {
  const auto input = lazy([=] { return make_input(shape, boards); });
  for (const bool solves : {false, true}) {
    add(fmt::format("parsing/{}/{}", to_string(shape), solves ? "read and solve" : "read"),
        [=](benchmark::State& state) { time_reading(state, input(), solves); });
  }
}

}  // namespace

void add_parsing_suite(Scale scale) {
  add_input(Shape(4, 4), scale == Scale::smoke ? 1000 : 1'000'000);
  add_input(scale == Scale::smoke ? Shape(100, 100) : Shape(1000, 1000), 4);
}

}  // namespace firenet::bench
