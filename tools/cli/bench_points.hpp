// The points of 'firenet bench': those of the space on its command line, or of each line of a
// suite.
#pragma once

#include <functional>

#include "cli/space_options.hpp"
#include "commands/bench/race.hpp"

namespace firenet::cli {

inline const auto kSuite = text(
    {"--suite", "NAME|FILE", "Time the spaces of a suite: standard, or a file", Role::input_file});
inline const Option kOneAtATime =
    flag("--one-at-a-time", "Give every solver one board a call, as a game or a search would");

// `usual` is the shape where none is given. In a suite, an error from `visit` gains the place of
// the line.
void for_each_point(const Arguments& arguments, Shape usual,
                    const std::function<void(const bench::Point&, const Space&)>& visit);

}  // namespace firenet::cli
