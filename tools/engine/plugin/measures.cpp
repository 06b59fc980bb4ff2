#include "engine/plugin/measures.hpp"

#include <algorithm>

#include "engine/plugin/steps.hpp"

namespace firenet {
namespace {

void require_free_measure_name(const std::string& name, const std::string& path) {
  if (name == "count" || name == "board" || is_reserved_measure(name))
    throw input_error("a plug-in is named after its file, and a survey has its own {}; rename {}",
                      name, path);
}

}  // namespace

std::vector<Measure> load_measures(const MeasureFiles& files,
                                   const std::function<bool(const std::string&)>& is_named,
                                   const Remarks& remarks, const Progress& progress) {
  const std::vector<std::string> names = plugin_names(files.paths);
  for (std::size_t i = 0; i < names.size(); ++i)
    require_free_measure_name(names[i], files.paths[i]);
  std::vector<Measure> own;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto load = [&](BuildFor purpose) -> std::shared_ptr<const Plugin> {
      return Plugin::load(files.paths[i], names[i],
                          library_of(files.paths[i], purpose, remarks, progress), files.threads,
                          files.limits);
    };
    const std::string steps = std::string(kStepsPrefix) + names[i];
    const bool counts_steps = is_named(steps) && std::ranges::count(names, steps) == 0;
    if (counts_steps) own.push_back(steps_of(load(BuildFor::steps)));
    if (counts_steps && !is_named(names[i])) continue;
    const std::shared_ptr<const Plugin> plugin = load(BuildFor::speed);
    own.push_back(as_measure(plugin, plugin->fingerprint()));
  }
  std::ranges::sort(own, {}, &Measure::name);
  return own;
}

}  // namespace firenet
