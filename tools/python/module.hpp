// The compiled part of the Python module. It converts arrays, errors and callbacks, and calls the
// library. The package beside it checks the arguments, and gives the functions their signatures.
#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>

#include "base/system/message.hpp"
#include "base/system/progress.hpp"
#include "boards/measure/measure.hpp"
#include "boards/space/request.hpp"
#include "commands/sweep/lineup.hpp"

namespace firenet::python {

// Bytes that are not UTF-8 become escapes.
pybind11::str to_python(const Message& text);

// For pybind11: sets the Python exception that stands for one of ours.
void translate(std::exception_ptr error);

namespace py = pybind11;

template <class Work>
auto without_gil(Work work) {
  const py::gil_scoped_release unlocked;
  return work();
}

using Keywords = Arguments::TextsByKeyword;

// Each adds its part of the module.
void define_spaces(py::module_& module);
void define_search(py::module_& module);
void define_jobs(py::module_& module);
void define_tables(py::module_& module);

// Between NumPy arrays and boards.

// One board, or a batch of them, with a Cell in each byte.
using Cells = py::array_t<std::uint8_t, py::array::c_style>;

// Throws InputError for a byte that is no Cell.
Board to_board(const Cells& cells);
void append_boards(const Cells& batch, std::vector<Board>& boards);
Cells to_array(const Board& board);
// The boards have one shape.
Cells to_array(std::span<const Board> boards);
Cells to_array(const Batch& batch);
// Every array of one dimension must come from here, or it may be wrong under NumPy 2.
py::array_t<std::int64_t> new_numbers(py::ssize_t count);
py::list to_integers(const std::vector<mpz_class>& numbers);
// The other way. The list holds integers.
Values to_values(const py::list& integers);
// An int, or for a polynomial a list of them.
py::object to_python(const Value& value, const Measure& measure);

// The quick way for one small board of a common type. -1 for any other object.
int solve_one(const py::handle& board);

// For each board of a batch. Both release the GIL.
py::array_t<std::int64_t> solve_all(const Cells& boards, const Solver* solver,
                                    const Context& context);
// An array of int64 for a plain number, and otherwise a list.
py::object measure_all(const Cells& boards, const Measure& measure, const Context& context);

// A space, and the plan by which it can be counted or made again.
struct PlannedSpace {
  SpacePlan plan;
  Space space;
};

// A user's solvers and measures: files, and functions of Python.

// A solver that a call was given.
struct GivenSolver {
  ChosenSolver chosen;
  std::shared_ptr<const Solver> owner = nullptr;  // Null for a built-in one.
};

GivenSolver plugin_solver(const std::string& path, const Context& context);
// The function takes a batch, and returns an array of int32. If it returns None, the sweep
// stops. A counterexample is not shrunk to another shape if the space has only one.
GivenSolver function_solver(py::function function, const std::string& fingerprint,
                            const Space& space);

std::vector<Measure> plugin_measures(const std::vector<std::string>& paths,
                                     const std::vector<std::string>& named, const Context& context);
// The function takes a batch, and returns a list of integers, or None to stop.
Measure function_measure(const std::string& name, py::function function,
                         const std::string& fingerprint);

}  // namespace firenet::python
