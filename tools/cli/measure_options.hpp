// The measures that a command is given: by name, or as plug-ins.
#pragma once

#include "cli/solver_options.hpp"
#include "measure/measure.hpp"

namespace firenet::cli {

const Option& measure_plugin_flag();

// Loads the files of --measure-plugin, and any `more`, for that many threads. It warns of those
// that none of the options `users` names.
std::vector<Measure> own_measures_of(const Arguments& arguments, const Options& users, int threads,
                                     const std::vector<std::string>& more = {});

// "a,b,c", where the name of a user's measure may hold commas.
std::vector<std::string> measure_names(const std::string& list, const std::vector<Measure>& own);

}  // namespace firenet::cli
