#include "python/errors.hpp"

#include <algorithm>

#include "base/system/progress.hpp"
#include "boards/space/request.hpp"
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
         std::ranges::count(space_options(), name, &SpaceOption::name) != 0;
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

}  // namespace firenet::python
