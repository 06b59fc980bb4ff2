#include "plugin/measures.hpp"

#include <algorithm>

namespace firenet {

std::vector<Measure> load_measures(const std::vector<std::string>& paths, int threads,
                                   const RunLimits& limits, const Remarks& remarks,
                                   const Progress& progress) {
  const std::vector<std::string> names = plugin_names(paths);
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const auto keeps_name = [&](const Measure& one) {
      return one.name == names[i] && !one.yields_its_name;
    };
    if (names[i] == "count" || names[i] == "board" || std::ranges::any_of(measures(), keeps_name))
      throw input_error("a plug-in is named after its file, and a survey has its own {}; rename {}",
                        names[i], paths[i]);
  }
  std::vector<Measure> own;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const std::shared_ptr<const Plugin> plugin =
        Plugin::load(paths[i], names[i], library_of(paths[i], false, remarks, progress), threads,
                     limits, remarks);
    own.push_back(as_measure(plugin, plugin->fingerprint()));
  }
  std::ranges::sort(own, {}, &Measure::name);
  return own;
}

}  // namespace firenet
