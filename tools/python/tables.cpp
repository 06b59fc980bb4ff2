// Building tables, and looking boards up in them.
#include <pybind11/stl.h>

#include "python/solvers.hpp"
#include "table/build.hpp"
#include "table/table_file.hpp"
#include "text/extension.hpp"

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

void write_table_file(int rows, int cols, const std::string& path, const std::string& measure,
                      const std::vector<Measure>& own, bool with_holes, bool compact,
                      const std::string& format, int threads, const py::function& warn,
                      const py::object& tell, const Stop& stop) {
  const TableRequest request{.shape = Shape(rows, cols),
                             .compact = compact,
                             .with_holes = with_holes,
                             .measure = &find_measure(measure, own),
                             .format = table_format(format),
                             .threads = threads};
  const std::string suggested = format_of_extension(path).value_or(format);
  if (suggested != format && std::ranges::count(kTableFormats, suggested) != 0) {
    warn(to_python(message("despite its name, {} gets the {} format; <format='{}'> changes that",
                           path, format, suggested)));
  }
  ToldProgress progress(tell, stop);
  without_gil([&] { build_table(request, path, warnings_to(warn), progress); });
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
