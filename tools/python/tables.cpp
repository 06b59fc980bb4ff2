// Building tables, and looking boards up in them.
#include <pybind11/stl.h>

#include "base/text/output_format.hpp"
#include "commands/table/table.hpp"
#include "commands/table/table_file.hpp"
#include "python/solvers.hpp"

namespace firenet::python {
namespace {

py::object look_up_all(const Table& table, const Cells& boards, int threads, Stop& stop) {
  if (boards.shape(0) == 0) return new_numbers(0);  // It has no shape.
  const auto of = [&](const Batch& batch) {
    const std::vector<int> values = look_up(table, batch);
    return Numbers(values.begin(), values.end());
  };
  return measure_all(boards, {.name = "table", .help = "", .of = of}, threads, stop);
}

// Returns the format.
std::string write_table_file(int rows, int cols, const std::string& path,
                             const std::string& measure, const std::vector<Measure>& own,
                             bool with_holes, bool compact, const std::optional<std::string>& given,
                             int threads, const py::function& warn, const py::object& tell,
                             const Stop& stop) {
  const std::string format = output_format(path, given, kTableFormats, "bin", warnings_to(warn));
  const TableRequest request{.shape = Shape(rows, cols),
                             .compact = compact,
                             .with_holes = with_holes,
                             .measure = &find_measure(measure, own),
                             .format = table_format(format),
                             .threads = threads};
  ToldProgress progress(tell, stop);
  without_gil([&] { build_table(request, path, warnings_to(warn), progress); });
  return format;
}

}  // namespace

void define_tables(py::module_& module) {
  py::class_<Table, std::shared_ptr<Table>>(module, "Table")
      .def(py::init<const std::string&>())
      .def("shape",
           [](const Table& table) { return std::pair(table.shape().rows(), table.shape().cols()); })
      .def("measure", &Table::measure)
      .def("has_holes", &Table::has_holes)
      .def("checksum", &Table::checksum)
      .def("lookup", look_up_all)
      .def("as_solver", [](const std::shared_ptr<Table>& table) {
        return GivenSolver{as_chosen(*table), table};
      });
  module.def("build_table", write_table_file);
}

}  // namespace firenet::python
