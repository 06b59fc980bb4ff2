#include "cli/solver_options.hpp"

#include <set>

#include <fmt/format.h>

#include <firenet/error.hpp>
#include <firenet/registry.hpp>

#include "cli/signals.hpp"
#include "cli/terminal.hpp"
#include "system/memory.hpp"
#include "system/threads.hpp"
#include "table/verify.hpp"

namespace firenet::cli {
namespace {

void require_free_names(const std::vector<std::string>& paths) {
  std::set<std::string> taken = {"table", "certificate"};
  for (const RegistryEntry& entry : registry()) taken.insert(entry.solver->name());
  for (const std::string& path : paths) {
    if (taken.insert(plugin_name(path)).second) continue;
    throw InputError(
        fmt::format("a plug-in is named after its file, and the name {} is taken; rename {}",
                    plugin_name(path), path));
  }
}

}  // namespace

SolverFiles::SolverFiles(const Arguments& arguments, int threads) {
  arguments.require(kPluginSeconds, kPlugin);
  arguments.require(kPluginMemory, kPlugin);
  threads = thread_count(threads);
  const auto share = static_cast<std::uint64_t>(0.9 * usable_memory() / threads) >> 20;
  const RunLimits limits{arguments.get(kPluginSeconds).value_or(10),
                         arguments.get(kPluginMemory).value_or(share) << 20};
  require_free_names(arguments.texts(kPlugin));
  for (const std::string& path : arguments.texts(kPlugin)) {
    defer_interrupts();  // So that the folder of a build is removed.
    LibraryFile library = library_of(path, remark, progress_bar());
    stop_deferring_interrupts();
    plugins.push_back(Plugin::load(path, std::move(library), threads, limits));
  }
  if (arguments.takes(kTable) && arguments.has(kTable))
    table = std::make_unique<Table>(arguments.get(kTable).value());
}

std::vector<ChosenSolver> SolverFiles::solvers() const {
  std::vector<ChosenSolver> all;
  for (const auto& plugin : plugins)
    all.push_back({plugin.get(), false, plugin->name(), plugin->fingerprint()});
  if (table) all.push_back(as_chosen(*table));
  return all;
}

std::vector<ChosenSolver> named_solvers(const Arguments& arguments, const SolverFiles& files) {
  std::vector<ChosenSolver> named;
  if (!arguments.has(kSolvers)) return named;
  for (const std::string& name : split_at_commas(arguments.get(kSolvers).value())) {
    const auto has_name = [&](const ChosenSolver& file) { return file.solver->name() == name; };
    if (std::ranges::none_of(files.solvers(), has_name))
      named.push_back(builtin_choice(find_solver(name)));
  }
  return named;
}

}  // namespace firenet::cli
