// Tables: making packed entries, and random look-ups beside the solvers.
#include <filesystem>
#include <unistd.h>

#include <fmt/format.h>

#include <firenet/certificate.hpp>
#include <firenet/registry.hpp>

#include "bench/peers/peers.hpp"
#include "bench/suites/suites.hpp"
#include "boards/space/random.hpp"
#include "commands/table/entries.hpp"
#include "commands/table/table.hpp"

namespace firenet::bench {
namespace {

void time_entries(benchmark::State& state, const Solver& solver, Shape shape) {
  const TableHeader header = flat_header({shape});
  std::uint64_t block = 0;
  std::string bytes = solve_block(header, solver, block);
  for (std::uint64_t i = 0; [[maybe_unused]] const auto iteration : state) {
    block = random_word(0, i++) % header.blocks();
    bytes = solve_block(header, solver, block);
  }
  std::vector<std::uint8_t> answers(2 * bytes.size());
  unpack_entries(bytes, answers.data());
  for (std::size_t i = 0; i < answers.size(); i += 127) {
    const Board board(Layout(shape, 2 * block * kBlockBytes + i));
    if (answers[i] != certify(board).answer()) return reject(state, solver.name());
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(answers));
}

// The mapping outlives the file's name.
std::unique_ptr<Table> temporary_table(Shape shape, bool compact) {
  const auto path =
      std::filesystem::temp_directory_path() / fmt::format("firenet-bench-{}", getpid());
  build_table({shape, compact}, path, {});
  auto table = std::make_unique<Table>(path);
  std::filesystem::remove(path);
  return table;
}

void add_lookups(Shape shape) {
  const std::string prefix = fmt::format("tables/lookup-{}/", to_string(shape));
  const Boards boards = boards_of(lone_layouts(shape));
  const auto add_table = [&](const std::string& kind, bool compact) {
    const auto table = lazy([=] { return temporary_table(shape, compact); });
    add_timing(prefix + kind, boards, [=] { return as_chosen(*table()); });
  };
  if (shape.cells() <= 30) add_table("flat table", false);
  add_table("compact table", true);
  for (const Solver* solver : {&find_solver("automaton"), &baseline_solver()}) {
    add_timing(prefix + solver->name(), boards, *solver);
  }
}

}  // namespace

void add_tables_suite(Scale scale) {
  const Shape packed = scale == Scale::smoke ? Shape(4, 4) : Shape(5, 6);
  for (const char* name : {"automaton", "bitsliced"}) {
    add(fmt::format("tables/entries-{}/{}", to_string(packed), name),
        [=](benchmark::State& state) { time_entries(state, find_solver(name), packed); });
  }
  add_lookups(scale == Scale::smoke ? Shape(4, 4) : Shape(5, 5));
  if (scale != Scale::full) return;
  add_lookups(Shape(5, 6));
  add_lookups(Shape(8, 8));
}

}  // namespace firenet::bench
