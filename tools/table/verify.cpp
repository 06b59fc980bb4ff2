#include "table/verify.hpp"

#include <fmt/format.h>

#include <firenet/registry.hpp>

#include "io/numbers.hpp"
#include "sweep/engine.hpp"
#include "table/table_file.hpp"

namespace firenet {
namespace {

constexpr int kMostCellsCheckedInFull = 30;
constexpr std::uint64_t kSampleSize = 1 << 24;

}  // namespace

TableCheck check_answers(const Table& table, int threads, const Progress& progress) {
  // A compact table is the automaton, stored. A flat one does not say which solver built it.
  std::vector<const Solver*> solvers = {&table, &find_solver("bitsliced")};
  if (!table.is_compact()) solvers.push_back(&find_solver("automaton"));

  TableCheck check{std::nullopt, empty_report(table.shape(), solvers), table.checksum(),
                   current_context(threads)};
  if (table.shape().cells() > kMostCellsCheckedInFull) check.sample = Sample{kSampleSize};
  const std::uint64_t layouts = sweep_size(table.shape(), check.sample);
  continue_sweep(check.report, solvers, {0, layouts}, {threads, check.sample}, [&] {
    if (!table.is_compact()) file_of(table).release_memory();
    progress(static_cast<double>(check.report.layouts), static_cast<double>(layouts));
  });
  return check;
}

std::string describe(const TableCheck& check) {
  const std::vector<SolverReport>& solvers = check.report.solvers;
  return fmt::format("{} {} checked against {}{}", check.sample ? "a sample of" : "all",
                     counted(check.report.layouts, "answer"), solvers[1].name,
                     solvers.size() > 2 ? " and " + solvers[2].name : "");
}

}  // namespace firenet
