// The library's errors and remarks, in the words of Python.
#pragma once

#include <exception>

#include <pybind11/pybind11.h>

#include "base/system/message.hpp"

namespace firenet::python {

// Bytes that are not UTF-8 become escapes.
pybind11::str to_python(const Message& text);

// For pybind11: sets the Python exception that stands for one of ours.
void translate(std::exception_ptr error);

}  // namespace firenet::python
