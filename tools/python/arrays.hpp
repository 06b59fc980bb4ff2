// Between NumPy arrays and boards.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include <pybind11/numpy.h>
#include <pybind11/pybind11.h>

#include "measure/measure.hpp"
#include "system/progress.hpp"

namespace firenet::python {

namespace py = pybind11;

// One board, or a batch of them, with a Cell in each byte.
using Cells = py::array_t<std::uint8_t, py::array::c_style>;

// Lets another thread end a long call, which then throws Stopped.
struct Stop {
  std::atomic<bool> is_set = false;
  Progress progress{[this] { return is_set.load(); }};
};

// Throws InputError for a byte that is no Cell.
Board to_board(const Cells& cells);
Cells to_array(const Board& board);
// The boards have one shape.
Cells to_array(std::span<const Board> boards);
Cells to_array(const Batch& batch);
py::list to_integers(const std::vector<mpz_class>& numbers);
// An int, or for a polynomial a list of them.
py::object to_python(const Value& value, const Measure& measure);

// For each board of a batch. Both release the GIL.
py::array_t<std::int64_t> solve_all(const Cells& boards, const Solver* solver, int threads,
                                    Stop& stop);
// An array of int64 for a plain number, and otherwise a list.
py::object measure_all(const Cells& boards, const Measure& measure, int threads, Stop& stop);

}  // namespace firenet::python
