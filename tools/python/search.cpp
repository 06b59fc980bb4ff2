#include "commands/search/search.hpp"

#include <pybind11/stl.h>

#include "python/arrays.hpp"

namespace firenet::python {
namespace {

py::list search_space(const SpaceRequest& space, const std::optional<std::string>& max,
                      const std::optional<std::string>& min, std::optional<std::uint64_t> tries,
                      const std::vector<Cells>& start, int threads, const py::function& warn,
                      const py::object& tell, Stop& stop) {
  SearchRequest request{space, max, min, tries};
  for (const Cells& batch : start) append_boards(batch, request.from);
  ToldProgress progress(tell, stop);
  const SearchResult result = without_gil([&] {
    return run_search(plan_search(request, warnings_to(warn), stop.progress), threads, progress);
  });
  py::list rows;
  for (const Found& found : result.found) {
    py::dict fields;
    fields[py::str(result.plan.measure.name)] = to_python(found.value, result.plan.measure);
    fields["board"] = on_one_line(found.board);
    rows.append(fields);
  }
  return rows;
}

}  // namespace

void define_search(py::module_& module) { module.def("search", search_space); }

}  // namespace firenet::python
