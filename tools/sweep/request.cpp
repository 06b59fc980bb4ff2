#include "sweep/request.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <firenet/registry.hpp>

#include "job/checkpoint.hpp"
#include "text/numbers.hpp"

namespace firenet {
namespace {

using Names = std::set<std::string>;

// The solvers of each part, and the notes on them.
struct Lineup {
  SolversByPart solvers;
  std::set<std::string> added = {};  // As references.
  std::vector<Remark> notes = {};
};

std::vector<ChosenSolver> asked_for(const SweepRequest& request, const Part& part) {
  std::vector<ChosenSolver> chosen = request.named;
  if (chosen.empty())
    chosen = request.is_about_files ? std::vector{fastest_other({}, part)} : default_solvers(part);
  for (const ChosenSolver& file : request.files) {
    if (!file.solver->limits().only_shape || takes(*file.solver, part)) chosen.push_back(file);
  }
  return chosen;
}

// Names the solvers that could take the boards, and were not chosen.
void note_left_out(const std::vector<Part>& parts, Lineup& lineup) {
  std::vector<std::string> names;
  for (const RegistryEntry& entry : registry()) {
    std::size_t shapes = 0;
    for (std::size_t i = 0; i < parts.size() && entry.exact; ++i) {
      if (takes(*entry.solver, parts[i]) &&
          std::ranges::count(lineup.solvers[i], entry.solver) == 0)
        ++shapes;
    }
    if (shapes == 0) continue;
    names.push_back(entry.solver->name() +
                    (shapes < parts.size() ? " on " + counted(shapes, "shape") : ""));
  }
  if (names.empty()) return;
  lineup.notes.push_back(
      note("left out {} to save time; <solvers> chooses others", fmt::join(names, ", ")));
}

Lineup new_lineup(const SweepRequest& request) {
  Lineup lineup;
  for (const Part& part : parts_of(request.space)) {
    std::vector<ChosenSolver> chosen = asked_for(request, part);
    if (const auto reference = missing_reference(chosen, part)) {
      chosen.push_back(*reference);
      if (lineup.added.insert(reference->solver->name()).second)
        lineup.notes.push_back(
            note("added {} as an independent reference", reference->solver->name()));
    }
    lineup.solvers.emplace_back();
    for (const ChosenSolver& one : chosen) lineup.solvers.back().push_back(one.solver);
  }
  if (request.named.empty() && !request.is_about_files)
    note_left_out(parts_of(request.space), lineup);
  return lineup;
}

// Whether the named solvers are those of a stored part. A reference that firenet added comes last,
// and may be another than it would add today.
bool has_named_solvers(const SweepRequest& request, const Part& part, const ShapeResult& stored) {
  const std::vector<ChosenSolver> asked = asked_for(request, part);
  Names others;
  for (const SolverResult& solver : stored.solvers) others.insert(solver.name);
  for (const ChosenSolver& one : asked) {
    if (others.erase(one.solver->name()) == 0) return false;
  }
  const std::string& last = stored.solvers.back().name;
  return missing_reference(asked, part) ? others == Names{last} && is_exact_builtin(last)
                                        : others.empty();
}

// A checkpoint keeps its solvers, so a new or a faster one never breaks it.
Lineup stored_lineup(const SweepRequest& request, const SweepJob& saved) {
  Lineup lineup;
  Names builtins;
  bool is_as_named = true;
  for (std::size_t i = 0; const Part& part : parts_of(request.space)) {
    const ShapeResult& stored = saved.spaces[i++];
    is_as_named =
        is_as_named && (request.named.empty() || has_named_solvers(request, part, stored));
    std::vector<const Solver*>& solvers = lineup.solvers.emplace_back();
    for (const SolverResult& solver : stored.solvers) {
      const auto file = std::ranges::find(
          request.files, solver.name, [](const ChosenSolver& one) { return one.solver->name(); });
      solvers.push_back(file != request.files.end() ? file->solver : &find_solver(solver.name));
      if (file == request.files.end()) builtins.insert(solver.name);
    }
  }
  if (!is_as_named) {
    refuse_checkpoint(request.options.checkpoint.value(),
                      message("it has <solvers='{}'>, which it keeps if that option is left out",
                              fmt::join(builtins, ",")));
  }
  if (builtins.size() != request.named.size())
    lineup.notes.push_back(
        note("keeping the solvers of the checkpoint: {}", fmt::join(builtins, ", ")));
  return lineup;
}

// The job without its solvers.
Job job_of(const SweepRequest& request) {
  Job asked({"sweep", scope_of(request.space)}, request.options.shard);
  const std::vector<Part>& parts = parts_of(request.space);
  for (const ChosenSolver& file : request.files) {
    asked.add_file(file.solver->name(), file.fingerprint);
    const auto is_taken = [&](const Part& part) { return takes(*file.solver, part); };
    if (!parts.empty() && std::ranges::none_of(parts, is_taken))
      require_takes(*file.solver, parts.back());
  }
  return asked;
}

}  // namespace

SweepJob sweep(const SweepRequest& request, const Remarks& remarks, Progress& progress) {
  const JobOptions& options = request.options;
  Job asked = job_of(request);
  SweepJob saved;
  const bool resumes = options.checkpoint && read_checkpoint(*options.checkpoint, saved);
  if (resumes) {
    asked.identity.question = saved.identity.question;  // stored_lineup() compares the solvers.
    require_same_job(saved, asked, *options.checkpoint);
  }
  const Lineup lineup = resumes ? stored_lineup(request, saved) : new_lineup(request);
  SweepJob job = new_sweep(request.space, lineup.solvers, options.shard);
  job.identity = asked.identity;
  job.builds = asked.builds;
  prepare_job(job, SweepJob(), options, remarks);
  std::ranges::for_each(lineup.notes, remarks);
  run_sweep(request.space, lineup.solvers, job, options, progress);
  require_boards(job);
  return job;
}

}  // namespace firenet
