#include "sweep/job.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <firenet/error.hpp>
#include <firenet/registry.hpp>
#include <firenet/table.hpp>

#include "io/numbers.hpp"
#include "support/progress.hpp"
#include "sweep/checkpoint.hpp"
#include "sweep/reference.hpp"

namespace firenet {
namespace {

constexpr std::uint64_t kMostWithoutCheckpoint = std::uint64_t{1} << 40;
constexpr double kSecondsBetweenSaves = 2;

}  // namespace

SweepJob::SweepJob(SweepRequest request) : request_(std::move(request)) {
  report_.sample = request_.options.sample;
  report_.shard = request_.shard;
  report_.context = current_context(request_.options.threads);
  const Shape largest = request_.shapes.back();
  sweep_size(largest, report_.sample);
  if (request_.table != nullptr) {
    const bool is_swept = std::ranges::count(request_.shapes, request_.table->shape()) != 0;
    if (!is_swept) request_.table->require(largest);
    report_.table = request_.table->checksum();
  }
  for (const Shape shape : request_.shapes) {
    solvers_.push_back(choose_solvers(shape));
    report_.spaces.push_back(empty_report(shape, solvers_.back()));
  }
  check_size();
  if (request_.checkpoint) resume_from_checkpoint(*request_.checkpoint, report_);
  if (report_.layouts_done() > 0) {
    note(fmt::format("resuming after {} of {}", with_commas(report_.layouts_done()),
                     counted(report_.layouts_in_all(), "layout")));
  }
}

std::vector<const Solver*> SweepJob::choose_solvers(Shape shape) {
  std::vector<const Solver*> solvers = request_.solvers;
  for (const RegistryEntry& entry : registry()) {
    if (!entry.exact || !request_.solvers.empty()) continue;
    if (shape.cells() <= entry.sweep_cells && entry.solver->supports(shape)) {
      solvers.push_back(entry.solver);
    } else {
      note(fmt::format("left out {} above {} cells; name it with --solvers to include it",
                       entry.solver->name(), entry.sweep_cells));
    }
  }
  if (request_.table != nullptr && request_.table->supports(shape)) {
    solvers.push_back(request_.table);
  }
  if (const Solver* reference = missing_reference(solvers)) {
    solvers.push_back(reference);
    note(fmt::format("added {} as an independent reference", reference->name()));
  }
  return solvers;
}

void SweepJob::check_size() const {
  std::uint64_t in_all_shards = 0;
  for (const Shape shape : request_.shapes) in_all_shards += sweep_size(shape, report_.sample);
  if (in_all_shards >= kSweepLimit) {
    throw LimitError(
        fmt::format("these shapes have {} layouts together, and no sweep reaches 2^53; "
                    "take fewer with --sample N",
                    with_commas(in_all_shards)));
  }
  if (report_.layouts_in_all() > kMostWithoutCheckpoint && !request_.checkpoint) {
    throw LimitError(fmt::format(
        "this sweep has {} layouts, and more than 2^40 in one process need --checkpoint FILE; or "
        "split it with --shard K/N, or check a part with --sample N",
        with_commas(report_.layouts_in_all())));
  }
}

void SweepJob::note(const std::string& text) {
  if (std::ranges::count(notes_, text) == 0) notes_.push_back(text);
}

void SweepJob::save() const {
  if (request_.checkpoint) save_checkpoint(*request_.checkpoint, report_);
}

void SweepJob::run(const std::function<void()>& after_round) {
  save();  // A checkpoint that cannot be written shows now, and not when it is needed.
  Stopwatch since_save;
  for (std::size_t i = 0; i < report_.spaces.size(); ++i) {
    SpaceReport& space = report_.spaces[i];
    continue_sweep(space, solvers_[i], report_.range_of(space), request_.options, [&] {
      try {
        after_round();
      } catch (...) {
        save();
        throw;
      }
      if (since_save.seconds() < kSecondsBetweenSaves) return;
      save();
      since_save = Stopwatch();
    });
  }
  save();
}

}  // namespace firenet
