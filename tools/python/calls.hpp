// What a long call shares with Python while it runs without the GIL.
#pragma once

#include <atomic>
#include <memory>

#include <pybind11/pybind11.h>

#include "base/system/progress.hpp"
#include "python/errors.hpp"

namespace firenet::python {

namespace py = pybind11;

template <class Work>
auto without_gil(Work work) {
  const py::gil_scoped_release unlocked;
  return work();
}

// Lets another thread end a long call, which then throws Stopped.
struct Stop {
  std::atomic<bool> is_set = false;
  Progress progress{[this] { return is_set.load(); }};
};

// Calls tell(done, total), unless that is None.
class ToldProgress final : public Progress {
 public:
  ToldProgress(const py::object& tell, const Stop& stop)
      : Progress([&stop] { return stop.is_set.load(); }), tell_(tell) {}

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
  py::handle tell_;
  std::uint64_t total_ = 0;
};

// Passes on the warnings, from any thread.
inline Remarks warnings_to(const py::function& warn) {
  return [&warn](const Remark& remark) {
    if (remark.level != Remark::Level::warning) return;
    const py::gil_scoped_acquire locked;
    warn(to_python(remark.place + remark.text));
  };
}

// Each adds its part of the module.
void define_spaces(py::module_& module);
void define_search(py::module_& module);
void define_jobs(py::module_& module);
void define_tables(py::module_& module);

}  // namespace firenet::python
