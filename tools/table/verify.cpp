#include "table/verify.hpp"

#include <fmt/format.h>

#include <firenet/registry.hpp>

#include "sweep/run.hpp"
#include "table/table_file.hpp"
#include "text/numbers.hpp"

namespace firenet {
namespace {

constexpr int kMostCellsCheckedInFull = 25;
constexpr std::uint64_t kSampleSize = 1 << 22;

}  // namespace

ChosenSolver as_chosen(const Table& table) {
  return {&table, false, table.is_compact() ? "automaton" : table.name(), {table.checksum()}};
}

TableCheck check_answers(const Table& table, int threads, Progress& progress) {
  // A flat table does not say which solver built it.
  std::vector<ChosenSolver> solvers = {as_chosen(table), {&find_solver("bitsliced")}};
  if (!table.is_compact()) solvers.push_back({&find_solver("automaton")});
  Selection selection;
  if (table.is_compact() && table.shape().cells() > kMostCellsCheckedInFull)
    selection.sample = Sample{kSampleSize};
  const Space space(table.shape(), selection);
  Sweep sweep({space,
               solvers,
               {},
               SweepRequest::Adds::nothing,
               {.threads = threads, .refuses_huge_jobs = false}},
              no_remarks);
  progress.start({"checking", "layouts", space.size()});
  Progress releasing(nullptr, [&](std::uint64_t done) {
    if (!table.is_compact()) file_of(table).release_memory();
    progress.advance(done);
  });
  sweep.run(releasing);
  SweepJob job = sweep.job();
  job.add_file(table.name(), solvers[0].fingerprint);
  if (!table.is_compact()) return {job, std::nullopt};
  return {job, prove_transitions(table.shape().narrow_side(), kLayouts,
                                 file_of(table).transitions(), threads)};
}

std::string describe(const TableCheck& check) {
  const std::vector<SolverResult>& solvers = check.job.spaces[0].solvers;
  std::string swept = fmt::format("{} {} checked against {}{}",
                                  check.job.identity.scope.selection.sample ? "a sample of" : "all",
                                  counted(check.job.boards(), "answer"), solvers[1].name,
                                  solvers.size() > 2 ? " and " + solvers[2].name : "");
  if (!check.proof) return swept;
  return check.proof->ok() ? fmt::format("its entries proved for all 2^{} layouts, and {}",
                                         check.job.spaces[0].shape.cells(), swept)
                           : "the proof of its entries failed";
}

}  // namespace firenet
