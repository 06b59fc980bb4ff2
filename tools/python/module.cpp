// firenet._core: the libraries as Python sees them. The package in firenet/ checks the types of the
// arguments, and gives the results their public form.
#include <pybind11/stl.h>

#include <firenet/certificate.hpp>
#include <firenet/formats.hpp>
#include <firenet/registry.hpp>

#include "census/census.hpp"
#include "formats/draw.hpp"
#include "formats/svg.hpp"
#include "python/errors.hpp"
#include "python/solvers.hpp"
#include "space/request.hpp"
#include "survey/run.hpp"
#include "sweep/run.hpp"
#include "system/context.hpp"
#include "system/launcher.hpp"
#include "system/message.hpp"

namespace firenet::python {
namespace {

using Texts = std::vector<std::string>;

template <class Work>
auto without_gil(Work work) {
  const py::gil_scoped_release unlocked;
  return work();
}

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
  const Board board = to_board(cells);
  Picture picture;
  const Certificate certificate = certify(board);
  picture.add(board, certificate.blockhouses, std::to_string(certificate.answer()));
  return picture.to_svg();
}

// Passes on the warnings, from any thread.
Remarks warnings_to(const py::function& warn) {
  return [&warn](const Remark& remark) {
    if (remark.level != Remark::Level::warning) return;
    const py::gil_scoped_acquire locked;
    warn(to_python(remark.place + remark.text));
  };
}

Space make_space(int rows, int cols, const std::map<std::string, Texts>& options, int threads,
                 const py::function& warn, Stop& stop) {
  const py::gil_scoped_release unlocked;
  return plan_space({{Shape(rows, cols)}, options}, warnings_to(warn), stop.progress)
      .space(threads, stop.progress);
}

// The boards of some ranks from this one on, which may be none, and the rank after them.
py::tuple boards_from(const Space& space, std::uint64_t rank, Stop& stop) {
  const Part* part = parts_of(space).data();
  std::uint64_t begin = rank;
  for (; begin >= part->ranks; ++part) begin -= part->ranks;
  const Range ranks = {begin, std::min(part->ranks, begin + part->ranks_in_batch())};
  const Batch batch = without_gil([&] { return stoppable_fill(*part, ranks, stop.progress); });
  return py::make_tuple(to_array(batch), rank + ranks.size());
}

py::tuple sweep_space(const Space& space, const GivenSolver& given, bool is_batched, int threads,
                      Stop& stop) {
  // Unlike the program's report, Python's cannot say that a table saw only some of the boards.
  for (const Part& part : parts_of(space)) require_takes(*given.chosen.solver, part);
  SweepRequest request{.space = space,
                       .adds = SweepRequest::Adds::reference,
                       .options = {.threads = threads, .least_batch = is_batched ? 512U : 1U}};
  std::vector<ChosenSolver>& list = given.owner != nullptr ? request.files : request.named;
  list.push_back(given.chosen);
  Sweep sweep(request, no_remarks);
  without_gil([&] { sweep.run(stop.progress); });
  const SweepJob& job = sweep.job();
  py::list counterexamples;
  for (const auto& [board, expected, actual] : job.smallest_mismatches())
    counterexamples.append(py::make_tuple(to_array(board), expected, actual));
  return py::make_tuple(job.coverage(), job.boards(), job.mismatches(), counterexamples);
}

py::list survey_space(const Space& space, const Texts& by, const std::optional<std::string>& max,
                      const std::optional<std::string>& min, int threads, const py::function& warn,
                      Stop& stop) {
  const SurveyRequest request{space, question_of({by, max, min}), {threads}};
  const std::vector<Measure> columns = request.question.columns();
  py::list rows;
  for (const SurveyRow& row :
       without_gil([&] { return survey_rows(request, warnings_to(warn), stop.progress); })) {
    py::dict fields;
    for (std::size_t m = 0; m < columns.size(); ++m)
      fields[py::str(columns[m].name)] = to_python(Value(row.values[m]), columns[m]);
    fields["count"] = row.count;
    fields["board"] = on_one_line(row.smallest);
    rows.append(fields);
  }
  return rows;
}

}  // namespace

PYBIND11_MODULE(_core, module) {
  py::register_local_exception_translator(translate);
  module.attr("version") = version();
  py::class_<Stop>(module, "Stop")
      .def(py::init())
      .def("set", [](Stop& stop) { stop.is_set = true; })
      .def("is_set", [](const Stop& stop) { return stop.is_set.load(); });
  py::class_<Space>(module, "Space")
      .def("ranks", &Space::size)
      .def("description", &Space::description)
      .def("boards_from", boards_from);
  py::class_<GivenSolver>(module, "Solver").def("shape", [](const GivenSolver& given) {
    const Shape shape = given.chosen.solver->limits().only_shape.value();
    return std::pair(shape.rows(), shape.cols());
  });

  module.def("read_board", [](const std::string& text) { return to_array(read_board(text)); });
  module.def("certify", certify_board);
  module.def("draw", draw_board);
  module.def("on_one_line", [](const Cells& cells) { return on_one_line(to_board(cells)); });
  module.def("solve", [](const Cells& boards, const GivenSolver* given, int threads, Stop& stop) {
    return solve_all(boards, given != nullptr ? given->chosen.solver : nullptr, threads, stop);
  });
  module.def("measure", [](const Cells& boards, const std::string& name, int threads, Stop& stop) {
    return measure_all(boards, find_measure(name), threads, stop);
  });
  module.def("make_space", make_space);
  module.def("builtin_solver", [](const std::string& name) {
    return GivenSolver{builtin_choice(find_solver(name))};
  });
  module.def("use_helper", use_helper);
  module.def("table_solver", table_solver);
  module.def("plugin_solver", plugin_solver);
  module.def("function_solver", function_solver);
  module.def("sweep", sweep_space);
  module.def("survey", survey_space);

  module.def("census", [](int rows, int cols, int threads, Stop& stop) {
    return to_integers(without_gil([&] {
      return take_census({Shape(rows, cols)}, {.threads = threads}, stop.progress)[0].answers();
    }));
  });
}

}  // namespace firenet::python
