
#include <pybind11/stl.h>

#include "boards/formats/problem.hpp"
#include "boards/space/condition.hpp"
#include "commands/gen/gen.hpp"
#include "python/module.hpp"

namespace firenet::python {
namespace {

// Takes the options that say how to read a file out of the others.
SymbolFlags take_symbols(Keywords& options) {
  const auto take = [&](const char* name) -> std::optional<std::string> {
    const auto given = options.extract(name);
    if (given && !options.contains("input")) throw input_error("{} needs <input>", Mention{name});
    return given ? std::optional(given.mapped().at(0)) : std::nullopt;
  };
  const std::optional<std::string> problem = take("problem");
  SymbolFlags symbols = problem ? find_problem(*problem).symbols : SymbolFlags();
  if (const auto open = take("open")) symbols.open = open;
  if (const auto wall = take("wall")) symbols.wall = wall;
  if (const auto hole = take("hole")) symbols.hole = hole;
  return symbols;
}

SpaceRequest make_request(const std::vector<std::pair<int, int>>& sizes, Keywords options,
                          const std::optional<std::vector<Cells>>& batches,
                          const std::vector<Measure>& own) {
  SpaceRequest request;
  request.symbols = take_symbols(options);
  request.own_measures = own;
  request.options = std::move(options);
  for (const auto& [rows, cols] : sizes) request.sizes.emplace_back(rows, cols);
  if (batches) {
    request.boards.emplace();
    for (const Cells& batch : *batches) append_boards(batch, *request.boards);
  }
  return request;
}

PlannedSpace make_space(const SpaceRequest& request, const Context& context) {
  const py::gil_scoped_release unlocked;
  const SpacePlan plan = plan_space(request, context);
  return {plan, plan.space(context)};
}

// The same boards, unless the measures have changed. No search is repeated then.
PlannedSpace with_measures(const PlannedSpace& before, const std::vector<Measure>& own,
                           bool are_same, const Context& context) {
  const py::gil_scoped_release unlocked;
  SpacePlan plan = before.plan;
  set_own_measures(plan.selection, own);
  const std::optional<Space> same =
      are_same && may_search(plan.selection)
          ? select_as_before(plan.sizes, plan.selection, scope_of(before.space), true,
                             context.progress)
          : std::nullopt;
  return {plan, same ? *same : plan.space(context)};
}

// The boards of some ranks from this one on, which may be none, and the rank after them.
py::tuple boards_from(const PlannedSpace& given, std::uint64_t rank, const Context& context) {
  const PartRanks next = batch_ranks_from(given.space, rank);
  const Batch batch =
      without_gil([&] { return stoppable_fill(*next.part, next.ranks, context.progress); });
  return py::make_tuple(to_array(batch), rank + next.ranks.size());
}

// Of a list under `unique`: each board, and then its turns that the list had too.
py::list with_turns(const PlannedSpace& given) {
  py::list batches;
  visit_boards(given.space, {0, given.space.size()}, [&](const Board& board, const Part& part) {
    batches.append(to_array(Batch(board)));
    for (const Board& turn : part.turns.of(board)) batches.append(to_array(Batch(turn)));
  });
  return batches;
}

std::uint64_t count_space(const PlannedSpace& given, const Context& context) {
  const py::gil_scoped_release unlocked;
  const auto known = skips_ranks(given.space)
                         ? count_by_formula(given.plan.sizes, given.plan.selection, context)
                         : std::nullopt;
  return known ? known->get_ui() : count_boards(given.space, context);
}

}  // namespace

void define_spaces(py::module_& module) {
  py::class_<PlannedSpace>(module, "Space")
      .def("ranks", [](const PlannedSpace& given) { return given.space.size(); })
      .def("description", [](const PlannedSpace& given) { return given.space.description(); })
      .def("with_measures", with_measures)
      .def("boards_from", boards_from)
      .def("with_turns", with_turns)
      .def("count", count_space);
  py::class_<SpaceRequest>(module, "Request").def(py::init(&make_request));
  module.def("make_space", make_space);
}

}  // namespace firenet::python
