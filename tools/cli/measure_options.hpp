// The measures that a command is given: by name, or as plug-ins.
#pragma once

#include "cli/solver_options.hpp"
#include "commands/gen/gen.hpp"

namespace firenet::cli {

inline const auto kCaption =
    text({"--caption", "M", "Draw as SVG, with this measure under each board", Role::measures});
inline const Option kPlain = flag("--plain", "Draw as SVG, in grey and black, as for a paper");

const Option& measure_plugin_flag();

// Loads the files of --measure-plugin, and any `more`. It refuses one that no option names.
std::vector<Measure> load_own_measures(const Arguments& arguments,
                                       const std::vector<std::string>& more = {});
// The same where a file, and no option, names the measure.
std::vector<Measure> own_measures_for(const Arguments& arguments, const std::string& wanted);

// As --caption and --plain ask for it. Throws InputError if they are given without SVG.
Sheet sheet_of(const Arguments& arguments, const std::vector<Measure>& own,
               const std::string& usual_caption = "answer");

}  // namespace firenet::cli
