// Between NumPy arrays and boards.
#pragma once

#include <cstdint>
#include <span>

#include <pybind11/numpy.h>

#include "boards/measure/measure.hpp"
#include "python/calls.hpp"

namespace firenet::python {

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

// For each board of a batch. Both release the GIL.
py::array_t<std::int64_t> solve_all(const Cells& boards, const Solver* solver, int threads,
                                    Stop& stop);
// An array of int64 for a plain number, and otherwise a list.
py::object measure_all(const Cells& boards, const Measure& measure, int threads, Stop& stop);

}  // namespace firenet::python
