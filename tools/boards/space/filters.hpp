// A filter is a member of Selection and a row of the table in filters.cpp. Its option, its help,
// its words in a verdict, its JSON and its part in the identity of a job all follow from that row.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include <firenet/space.hpp>

#include "base/text/json_fwd.hpp"
#include "boards/space/part.hpp"

namespace firenet {

struct Filter {
  std::string name;   // Of the member, of its field in JSON, and of its option.
  std::string value;  // What the help calls it. Empty for a flag.
  std::string help;
  // "3 walls", to follow " with ". Null for those that Scope words by itself.
  std::string (*words)(const Selection&) = nullptr;
  // Null for those that decide which boards are made, rather than dropping some.
  Sieve (*sieve)(const Selection&, const Part&) = nullptr;

  // These follow from the type of the member. `parse` throws InputError.
  bool repeats = false;
  std::function<bool(const Selection&)> is_given = nullptr;
  std::function<void(Selection&, const std::string&)> parse = nullptr;
  std::function<void(const Selection&, Json&)> write = nullptr;
  std::function<void(Selection&, const Json&)> read = nullptr;
};

const std::vector<Filter>& filters();

// Gives the conditions their standard form, and the order of the table of measures, which is
// cheapest first. A user's measures come last, and those that no condition names are dropped.
void standardise_conditions(Selection& kept);

// The selection without what changes nothing. Throws InputError if it contradicts itself.
Selection checked(Selection kept);

}  // namespace firenet
