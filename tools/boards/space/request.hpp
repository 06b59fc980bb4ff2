// A space as a user asks for it. The program and Python fill in a request, and know no rule of it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/text/options.hpp"
#include "boards/formats/read/symbols.hpp"
#include "boards/measure/measure.hpp"
#include "boards/space/operations.hpp"

namespace firenet {

// The filters, and the options about sizes, samples and files.
const Options& space_options();
const Option& space_option(const std::string& keyword);

// What a command does where the options are silent.
struct SpaceDefaults {
  std::vector<Shape> sizes = {};                 // None if a size is required.
  bool up_to_squares = false;                    // up_to then takes only squares.
  std::optional<Interval<double>> density = {};  // Of a sample without filters.
};

struct SpaceRequest {
  std::vector<Shape> sizes = {};
  // The values of those that were given, by keyword, as text: "3", "0-4". A flag has any one value.
  Arguments::TextsByKeyword options = {};
  SymbolFlags symbols = {};    // Of the files.
  bool needs_squares = false;  // The boards are for a problem that has no others.
  SpaceDefaults defaults = {};
  std::vector<Measure> own_measures = {};  // Those of measure_plugin, and any others.
  std::optional<std::vector<Board>> boards = std::nullopt;  // In place of sizes or files.

  bool has(const std::string& option) const { return options.contains(option); }
};

// What a request comes to, before any board is searched for.
struct SpacePlan {
  std::vector<Shape> sizes;
  Selection selection;
  std::optional<Space> listed = std::nullopt;  // Given boards, in place of the sizes and filters.

  Space space(const Context& context) const {
    return listed ? *listed : select(sizes, selection, context);
  }
};

// Reads the files. Throws InputError if the request contradicts itself.
SpacePlan plan_space(const SpaceRequest& request, const Context& context);

}  // namespace firenet
