// Options whose values are the names of measures.
#pragma once

#include <algorithm>

#include <firenet/error.hpp>

#include "cli/common_options.hpp"
#include "measure/measure.hpp"

namespace firenet::cli {

inline const auto kMeasures = text({"--measures", "M,M", "Add these measures of each board"});

// The measures that an option names, in its order. `own` are those of plug-ins.
inline std::vector<Measure> measures_of(const Arguments& arguments,
                                        const Typed<std::string>& option,
                                        const std::vector<Measure>& own = {}) {
  std::vector<Measure> named;
  if (!arguments.has(option)) return named;
  for (const std::string& name : split_at_commas(arguments.get(option).value())) {
    if (std::ranges::count(named, name, &Measure::name) != 0)
      throw InputError(option.name + " has " + name + " twice; give it once");
    named.push_back(find_measure(name, own));
  }
  return named;
}

}  // namespace firenet::cli
