// SPACE and PROBLEM, which mean the same on every command that takes them.
#pragma once

#include <firenet/space.hpp>

#include "cli/common_options.hpp"
#include "formats/problem.hpp"

namespace firenet::cli {

inline const auto kSizes = text({"SIZE", "", kShapeHelp + "; or a list, such as 4,6,8"});
inline const Option kUpTo = flag("--up-to", "Take every size that fits in the one given");
inline const Option kInput = {"--input", "FILE", "Take the boards of FILE instead; may be repeated",
                              Role::input_file, true};
inline const Typed<const Problem*> kProblem = {
    {"--problem", "NAME", "The format of a sibling problem, such as zoj1654 (default: fire-net)"},
    [](const std::string& name, const std::string&) { return &find_problem(name); }};

Options space_options();
// The one of them with that name.
const Option& space_option(std::string_view name);
const Options& problem_options();

// The problem, with the symbols of --open, --wall and --hole.
Problem problem_of(const Arguments& arguments);

// Whether any option of SPACE is given.
bool has_space(const Arguments& arguments);
// The shape, or with --up-to all that fit in it.
std::vector<Shape> shapes_of(const Arguments& arguments, Shape shape);

// What a command does where the options are silent.
struct SpaceDefaults {
  std::vector<Shape> shapes = {};                // Without SIZE. None if it is required.
  bool up_to_squares = false;                    // --up-to then takes only squares.
  std::optional<Interval<double>> density = {};  // Of a sample without filters.
};

std::vector<Shape> shapes_of(const Arguments& arguments, const SpaceDefaults& defaults);
Selection selection_of(const Arguments& arguments, const SpaceDefaults& defaults = {});
// Reads the files of --input, if there are any.
Space space_of(const Arguments& arguments, const SpaceDefaults& defaults = {});

// Throws InputError if the problem was named, and its boards cannot have that shape.
void require_legal_shape(const Arguments& arguments, Shape shape);

// A writer for the boards of the space. Throws InputError if the problem cannot express them.
ProblemWriter writer_of(const Arguments& arguments, const Space& space);

}  // namespace firenet::cli
