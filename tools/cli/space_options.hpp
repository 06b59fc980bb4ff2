// SPACE and PROBLEM, which mean the same on every command that takes them.
#pragma once

#include "boards/formats/problem.hpp"
#include "boards/space/request.hpp"
#include "cli/common_options.hpp"

namespace firenet::cli {

inline const auto kSizes = text({"SIZE", "", kShapeHelp + "; or a list, such as 4,6,8"});
inline const Typed<const Problem*> kProblem = {
    {"--problem", "NAME", "The format of a sibling problem, such as zoj1654 (default: fire-net)"},
    [](const std::string& name, const std::string&) { return &find_problem(name); }};

// SIZE, and an option for each of space_options().
const Options& space_flags();
// The one of them for that option.
const Option& space_flag(const std::string& name);
const Options& problem_options();

// The problem, with the symbols of --open, --wall and --hole.
Problem problem_of(const Arguments& arguments);

// Whether any option of SPACE is given.
bool has_space(const Arguments& arguments);
SpaceRequest request_of(const Arguments& arguments, const std::vector<Measure>& own,
                        const SpaceDefaults& defaults = {});
SpacePlan plan_of(const SpaceRequest& request);
// For a command in which only --where names measures.
SpacePlan plan_of(const Arguments& arguments, const SpaceDefaults& defaults = {});

// Throws InputError if the problem was named, and its boards cannot have that shape.
void require_legal_shape(const Arguments& arguments, Shape shape);

// A writer for the boards of the space. Throws InputError if the problem cannot express them.
ProblemWriter writer_of(const Arguments& arguments, const Space& space);

}  // namespace firenet::cli
