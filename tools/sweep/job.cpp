#include "sweep/job.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <firenet/error.hpp>
#include <firenet/registry.hpp>

#include "sweep/checkpoint.hpp"
#include "sweep/engine.hpp"
#include "text/numbers.hpp"

namespace firenet {
namespace {

constexpr std::uint64_t kMostWithoutCheckpoint = std::uint64_t{1} << 40;
constexpr std::size_t kMostShapes = 10'000;  // Each has an entry in the report.
constexpr double kSecondsBetweenSaves = 2;

std::vector<ChosenSolver> builtins_of(const ShapeResult& space) {
  std::vector<ChosenSolver> contenders;
  for (const SolverResult& solver : space.solvers) {
    if (is_exact_builtin(solver.name)) contenders.push_back({&find_solver(solver.name), true});
  }
  return contenders;
}

}  // namespace

SweepJob::SweepJob(SweepRequest request) : request_(std::move(request)) {
  report_.scope = request_.space.contents().scope;
  report_.shard = request_.shard;
  report_.context = current_context(request_.threads);
  if (parts().empty()) require_boards({.scope = report_.scope});
  if (parts().size() > kMostShapes) {
    throw LimitError(fmt::format("a sweep takes at most {} shapes, and these are {}",
                                 with_commas(kMostShapes), with_commas(parts().size())));
  }
  for (const ChosenSolver& guest : request_.guests) {
    report_.fingerprints[guest.solver->name()] = guest.fingerprint;
    const auto is_taken = [&](const Part& part) { return takes(*guest.solver, part); };
    if (std::ranges::none_of(parts(), is_taken)) require_takes(*guest.solver, parts().back());
  }

  std::optional<Report> saved;
  if (request_.checkpoint) saved = read_checkpoint(*request_.checkpoint);
  const bool keeps_old_defaults = saved && request_.named.empty() &&
                                  saved->shapes() == request_.space.contents().shapes() &&
                                  has_defaults_of_release_1(*saved);
  choose_solvers(keeps_old_defaults ? &*saved : nullptr);
  if (request_.named.empty() && !request_.is_about_guests) note_left_out();
  check_size();
  if (saved) resume(std::move(*saved));
}

void SweepJob::choose_solvers(const Report* old_defaults) {
  for (std::size_t i = 0; i < parts().size(); ++i) {
    const Part& part = parts()[i];
    std::vector<const Solver*>& solvers = solvers_.emplace_back();
    for (const ChosenSolver& contender :
         contenders_of(part, old_defaults != nullptr ? builtins_of(old_defaults->spaces[i])
                                                     : request_.named)) {
      require_takes(*contender.solver, part);
      solvers.push_back(contender.solver);
    }
    report_.spaces.push_back({empty_result(part.shape(), solvers), part.ranks});
  }
}

std::vector<ChosenSolver> SweepJob::contenders_of(const Part& part,
                                                  std::vector<ChosenSolver> contenders) {
  if (contenders.empty()) {
    contenders =
        request_.is_about_guests ? std::vector{fastest_other({}, part)} : default_contenders(part);
  }
  for (const ChosenSolver& guest : request_.guests) {
    if (!guest.solver->limits().only_shape || takes(*guest.solver, part))
      contenders.push_back(guest);
  }
  if (const auto reference = missing_reference(contenders, part)) {
    contenders.push_back(*reference);
    note(fmt::format("added {} as an independent reference", reference->solver->name()));
  }
  return contenders;
}

// Of the solvers that could take the boards.
void SweepJob::note_left_out() {
  std::vector<std::string> names;
  for (const RegistryEntry& entry : registry()) {
    std::size_t shapes = 0;
    for (std::size_t i = 0; i < parts().size() && entry.exact; ++i) {
      if (takes(*entry.solver, parts()[i]) && std::ranges::count(solvers_[i], entry.solver) == 0)
        ++shapes;
    }
    if (shapes == 0) continue;
    names.push_back(entry.solver->name() + (shapes < parts().size()
                                                ? fmt::format(" on {}", counted(shapes, "shape"))
                                                : ""));
  }
  if (names.empty()) return;
  note(fmt::format("left out {} to save time; --solvers chooses others", fmt::join(names, ", ")));
}

void SweepJob::check_size() const {
  if (report_.ranks_in_all() <= kMostWithoutCheckpoint || request_.checkpoint) return;
  const Selection& selection = report_.scope.selection;
  throw LimitError(fmt::format(
      "this sweep has {}, and more than 2^40 in one process need --checkpoint FILE; or split it "
      "with --shard K/N, or check a part with {}",
      counted(report_.ranks_in_all(), report_.noun()),
      selection.sample || selection.unique ? "--limit N" : "--sample N"));
}

void SweepJob::resume(Report saved) {
  require_same_job(saved, report_, *request_.checkpoint);
  report_.spaces = std::move(saved.spaces);
  if (report_.ranks_done() == 0) return;
  note(fmt::format("resuming after {} of {}", with_commas(report_.ranks_done()),
                   counted(report_.ranks_in_all(), report_.noun())));
}

void SweepJob::note(const std::string& text) {
  if (std::ranges::count(notes_, text) == 0) notes_.push_back(text);
}

void SweepJob::save() const {
  if (request_.checkpoint) save_checkpoint(*request_.checkpoint, report_);
}

void SweepJob::run(Progress& progress) {
  progress.start({"sweeping", fmt::format("{}s", report_.noun()), report_.ranks_in_all(),
                  report_.ranks_done()});
  save();  // A checkpoint that cannot be written shows now, and not when it is needed.
  Stopwatch since_save;
  const auto save_now_and_then = [&] {
    progress.advance(report_.ranks_done());
    if (since_save.seconds() < kSecondsBetweenSaves) return;
    save();
    since_save = Stopwatch();
  };
  try {
    for (std::size_t i = 0; i < parts().size(); ++i) {
      ShapeReport& space = report_.spaces[i];
      continue_sweep(space, parts()[i], solvers_[i], report_.range_of(space), request_.threads,
                     save_now_and_then);
    }
  } catch (...) {
    save();
    throw;
  }
  save();
  require_boards(report_);
}

}  // namespace firenet
