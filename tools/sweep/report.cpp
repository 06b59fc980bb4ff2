#include "sweep/report.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <firenet/error.hpp>

#include "sweep/solver_choice.hpp"

namespace firenet {
namespace {

std::string boards_of(const Scope& scope) {
  const auto& sample = scope.selection.sample;
  std::string text =
      sample ? fmt::format("--sample {} --seed {}", sample->size, sample->seed) : "all boards";
  text += qualifiers(scope);
  if (!scope.input.empty()) text += " whose checksum is " + scope.input;
  if (scope.selection.limit) text += fmt::format(" and --limit {}", *scope.selection.limit);
  return text;
}

std::string shapes_of(const Report& report) {
  std::string text;
  for (const Shape shape : report.shapes()) text += (text.empty() ? "" : ",") + to_string(shape);
  return text;
}

std::string solvers_of(const ShapeResult& space) {
  std::string text;
  for (const SolverResult& solver : space.solvers) {
    text += (text.empty() ? "--solvers " : ",") + solver.name;
  }
  return text;
}

std::string files_of(const Report& report) {
  std::vector<std::string> files;
  for (const auto& [name, fingerprint] : report.fingerprints) {
    files.push_back(fmt::format("{} with the fingerprint {}", name, fingerprint));
  }
  return files.empty() ? "only built-in solvers" : fmt::format("{}", fmt::join(files, " and "));
}

}  // namespace

bool Report::ok() const { return std::ranges::all_of(spaces, &ShapeResult::ok); }

Range Report::range_of(const ShapeReport& space) const {
  return shard.value_or(Shard()).range_of(space.size);
}

std::uint64_t Report::boards() const {
  std::uint64_t boards = 0;
  for (const ShapeReport& space : spaces) boards += space.boards;
  return boards;
}

std::uint64_t Report::ranks_done() const {
  std::uint64_t ranks = 0;
  for (const ShapeReport& space : spaces) ranks += space.ranks;
  return ranks;
}

std::uint64_t Report::ranks_in_all() const {
  std::uint64_t ranks = 0;
  for (const ShapeReport& space : spaces) ranks += range_of(space).size();
  return ranks;
}

bool Report::is_complete(const ShapeReport& space) const {
  return !scope.selection.sample && !scope.selection.limit && !shard && space.ranks == space.size;
}

std::vector<Shape> Report::shapes() const {
  std::vector<Shape> shapes;
  for (const ShapeReport& space : spaces) shapes.push_back(space.shape);
  return shapes;
}

std::string job_difference(const Report& found, const Report& wanted) {
  std::string difference;
  const auto compare = [&](const std::string& is, const std::string& should_be) {
    if (difference.empty() && is != should_be) {
      difference = fmt::format("it has {}, not {}", is, should_be);
    }
  };
  compare(shapes_of(found), shapes_of(wanted));
  compare(boards_of(found.scope), boards_of(wanted.scope));
  compare(files_of(found), files_of(wanted));
  for (std::size_t i = 0; difference.empty() && i < found.spaces.size(); ++i) {
    compare(fmt::format("{} ranks", found.spaces[i].size),
            std::to_string(wanted.spaces[i].size) + " ranks");
    compare(solvers_of(found.spaces[i]), solvers_of(wanted.spaces[i]));
  }
  return difference;
}

bool has_defaults_of_release_1(const Report& report) {
  return std::ranges::all_of(report.spaces, [&](const ShapeReport& space) {
    std::vector<std::string> names;
    for (const SolverResult& solver : space.solvers) {
      if (!report.fingerprints.contains(solver.name)) names.push_back(solver.name);
    }
    return are_defaults_of_release_1(names, space.shape);
  });
}

void require_boards(const Report& report) {
  if (report.shard || report.boards() > 0) return;
  throw InputError(fmt::format("there is no board{} to sweep", qualifiers(report.scope)));
}

}  // namespace firenet
