// A suite is a text with a name, a colon and a space on each line. A line, like the command line of
// bench, may list sizes, densities and families. Each combination of those is a *point*.
// docs/bench.md has the rest.
#pragma once

#include "cli/space_options.hpp"
#include "commands/bench/bench.hpp"

namespace firenet::cli {

inline const auto kSuite =
    text({"--suite", "NAME|FILE", "Take the spaces of a suite: standard, thorough, or a file",
          Role::input_file});

// A sweep keeps a list of sizes together, so that it means what it does on the command line.
enum class SuiteUse : std::uint8_t { bench, sweep };

using VisitPoint = std::function<void(const bench::Point&, const Space&)>;

// `line` is its name in a suite.
void visit_points(const SpaceRequest& all, SuiteUse use, const std::string& line,
                  const VisitPoint& visit);

// The points of --suite, where `usual` is the shape of a line that has none. An error, even one
// from `visit`, gains the place of the line.
void visit_suite(const Arguments& arguments, SuiteUse use, Shape usual, const VisitPoint& visit);

}  // namespace firenet::cli
