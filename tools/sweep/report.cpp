#include "sweep/report.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace firenet {
namespace {

std::string sample_of(const Report& report) {
  if (!report.sample) return "every layout";
  return fmt::format("--sample {} --seed {}", report.sample->size, report.sample->seed);
}

std::string shapes_of(const Report& report) {
  std::string text;
  for (const SpaceReport& space : report.spaces) {
    text += (text.empty() ? "" : ",") + to_string(space.shape);
  }
  return text;
}

std::string solvers_of(const SpaceReport& space) {
  std::string text;
  for (const SolverReport& solver : space.solvers) {
    text += (text.empty() ? "--solvers " : ",") + solver.name;
  }
  return text;
}

}  // namespace

bool Report::ok() const { return std::ranges::all_of(spaces, &SpaceReport::ok); }

Range Report::range_of(const SpaceReport& space) const {
  return shard.value_or(Shard()).range_of(sweep_size(space.shape, sample));
}

std::uint64_t Report::layouts_done() const {
  std::uint64_t layouts = 0;
  for (const SpaceReport& space : spaces) layouts += space.layouts;
  return layouts;
}

std::uint64_t Report::layouts_in_all() const {
  std::uint64_t layouts = 0;
  for (const SpaceReport& space : spaces) layouts += range_of(space).size();
  return layouts;
}

bool Report::is_complete(const SpaceReport& space) const {
  return !sample && !shard && space.layouts == range_of(space).size();
}

std::string job_difference(const Report& found, const Report& wanted) {
  std::string difference;
  const auto compare = [&](const std::string& is, const std::string& should_be) {
    if (difference.empty() && is != should_be) {
      difference = fmt::format("it has {}, not {}", is, should_be);
    }
  };
  compare(shapes_of(found), shapes_of(wanted));
  compare(sample_of(found), sample_of(wanted));
  for (std::size_t i = 0; difference.empty() && i < found.spaces.size(); ++i) {
    compare(solvers_of(found.spaces[i]), solvers_of(wanted.spaces[i]));
  }
  compare("the table " + found.table, "the table " + wanted.table);
  return difference;
}

}  // namespace firenet
