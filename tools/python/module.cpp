// firenet._core: the libraries as Python sees them. The package in firenet/ checks the types of the
// arguments, and gives the results their public form.
#include "python/module.hpp"

#include <algorithm>

#include <pybind11/stl.h>

#include <firenet/certificate.hpp>
#include <firenet/formats.hpp>
#include <firenet/registry.hpp>

#include "base/system/launcher.hpp"
#include "base/system/machine.hpp"
#include "boards/census/census.hpp"
#include "boards/formats/draw.hpp"
#include "boards/measure/guards.hpp"
#include "commands/gen/gen.hpp"
#include "engine/plugin/plugin.hpp"

namespace firenet::python {
namespace {

std::string as_keyword(const Mention& option) {
  std::string value = fmt::format("{}", fmt::join(option.values, ", "));
  if (option.is_text) value = "'" + value + "'";
  if (const std::size_t slash = value.find('/'); option.name == "shard" && slash != value.npos)
    value = '(' + value.replace(slash, 1, ", ") + ')';
  if (option.values.size() > 1) value = '(' + value + ')';
  const std::string text = option.name + (value.empty() ? "" : "=" + value);
  return option.command.empty() ? text : fmt::format("{}({})", option.command, text);
}

bool is_keyword(const std::string& name) {
  return name == "shard" || name == "checkpoint" ||
         std::ranges::count(space_options(), name, &Option::keyword) != 0;
}

}  // namespace

pybind11::str to_python(const Message& text) {
  return pybind11::bytes(text.spelled({as_keyword, is_keyword}))
      .attr("decode")("utf-8", "backslashreplace");
}

void translate(std::exception_ptr error) {  // NOLINT(performance-unnecessary-value-param)
  const auto raise = [](PyObject* type, const Error& cause) {
    PyErr_SetObject(type, to_python(message_of(cause)).ptr());
  };
  try {
    std::rethrow_exception(std::move(error));
  } catch (const Stopped&) {
    PyErr_SetString(PyExc_RuntimeError, "stopped");
  } catch (const IoError& failure) {
    raise(PyExc_OSError, failure);
  } catch (const PluginFailure& failure) {
    PyErr_SetObject(PyExc_RuntimeError, to_python(with_its_board(failure)).ptr());
  } catch (const CheckError& failure) {
    raise(PyExc_RuntimeError, failure);
  } catch (const Error& failure) {
    raise(PyExc_ValueError, failure);
  }
}

namespace {

// Lets another thread end a long call, which then throws Stopped.
struct Stop {
  std::atomic<bool> is_set = false;
};

// Calls warn(text) for each warning, and tell(done, total) unless that is None, from any thread.
class Caller final : public Progress, public Context {
 public:
  Caller(const std::shared_ptr<Stop>& stop, int its_threads, py::function warn, py::object tell)
      : Progress([stop] { return stop->is_set.load(); }),
        Context{its_threads, *this, std::bind_front(&Caller::pass_on, this)},
        warn_(std::move(warn)),
        tell_(std::move(tell)) {}

  void start(const Stage& stage) override {
    total_ = stage.total;
    show(stage.done_before);
  }
  void show(std::uint64_t done) override {
    if (tell_.is_none()) return;
    const py::gil_scoped_acquire locked;
    tell_(done, total_);
  }

 private:
  void pass_on(const Remark& remark) const {
    if (remark.level != Remark::Level::warning) return;
    const py::gil_scoped_acquire locked;
    warn_(to_python(remark.place + remark.text));
  }

  py::function warn_;
  py::object tell_;
  std::uint64_t total_ = 0;
};

py::tuple certify_board(const Cells& cells) {
  const Board board = to_board(cells);
  const Certificate certificate = without_gil([&] { return certify(board); });
  py::list placement;
  py::list cover;
  for (const auto& [row, col] : certificate.blockhouses) placement.append(py::make_tuple(row, col));
  for (const auto& [axis, start, length] : certificate.cover)
    cover.append(py::make_tuple(axis == Axis::row ? "row" : "col", start.row, start.col, length));
  return py::make_tuple(placement, cover);
}

std::string draw_board(const Cells& cells) {
  Sheet sheet(find_measure("answer"), Picture::Style::colour);
  sheet.add(to_board(cells));
  return sheet.to_svg();
}

py::list guards_of(const Cells& cells) {
  const Board board = to_board(cells);
  py::list guards;
  for (const auto& [row, col] : without_gil([&] { return place_guards(board); }))
    guards.append(py::make_tuple(row, col));
  return guards;
}

// For each shape, its counts by answer; or those for each number of walls; or at a density, the
// numerators and the denominators of the odds.
py::dict census_of(int rows, int cols, const Keywords& given, const Context& context) {
  const CensusRequest request = census_request(Shape(rows, cols), {census_options(), given});
  const CensusReport report = without_gil([&] { return run_census(request, context); });
  py::dict tables;
  for (const Census& census : report.spaces) {
    py::list table;
    if (!request.densities.empty()) {
      const mpq_class density = exact_decimal(request.densities[0]);
      for (const mpq_class& odds : distribution_at(census, density).probabilities)
        table.append(to_integers({odds.get_num(), odds.get_den()}));
    } else {
      for (const std::vector<mpz_class>& counts : census.counts) table.append(to_integers(counts));
    }
    tables[py::make_tuple(census.shape.rows(), census.shape.cols())] =
        census.by_walls ? table : to_integers(census.answers());
  }
  return tables;
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  py::register_local_exception_translator(translate);
  module.attr("version") = version();
  py::class_<Stop, std::shared_ptr<Stop>>(module, "Stop")
      .def(py::init())
      .def("set", [](Stop& stop) { stop.is_set = true; })
      .def("is_set", [](const Stop& stop) { return stop.is_set.load(); });
  py::class_<Context, std::shared_ptr<Context>>(module, "Context")
      .def(py::init([](const std::shared_ptr<Stop>& stop, int threads, const py::function& warn,
                       const py::object& tell) -> std::shared_ptr<Context> {
        return std::make_shared<Caller>(stop, threads, warn, tell);
      }));
  py::class_<GivenSolver>(module, "Solver").def("fingerprint", [](const GivenSolver& given) {
    return given.chosen.fingerprint.text();
  });
  py::class_<Measure>(module, "Measure")
      .def_readonly("name", &Measure::name)
      .def("fingerprint", [](const Measure& measure) {
        return measure.fingerprint.value().sources + measure.fingerprint.value().build;
      });
  define_spaces(module);
  define_jobs(module);
  define_search(module);
  define_tables(module);

  module.def("read_board", [](const std::string& text) { return to_array(read_board(text)); });
  module.def("certify", certify_board);
  module.def("draw", draw_board);
  module.def("on_one_line", [](const Cells& cells) { return on_one_line(to_board(cells)); });
  module.def("solve", [](const Cells& boards, const GivenSolver* given, const Context& context) {
    return solve_all(boards, given != nullptr ? given->chosen.solver : nullptr, context);
  });
  module.def("solve_one", solve_one);
  module.def("measure", [](const Cells& boards, const std::string& name,
                           const std::vector<Measure>& own, const Context& context) {
    return measure_all(boards, find_measure(name, own), context);
  });
  module.def("guards", guards_of);
  module.def("census", census_of);
  module.def("builtin_solver", [](const std::string& name) {
    return GivenSolver{builtin_choice(find_solver(name))};
  });
  module.def("use_helper", use_helper);
  module.def("plugin_solver", plugin_solver);
  module.def("function_solver",
             [](py::function function, const std::string& fingerprint, const PlannedSpace& given) {
               return function_solver(std::move(function), fingerprint, given.space);
             });
  module.def("plugin_measures", plugin_measures);
  module.def("function_measure", function_measure);
}

}  // namespace firenet::python
