#include <algorithm>
#include <filesystem>
#include <numeric>

#include <firenet/error.hpp>

#include "base/system/threads.hpp"
#include "engine/plugin/measures.hpp"
#include "python/module.hpp"

namespace firenet::python {
namespace {

// Every bulk call ends in answer_boards(), so that the function is called once for many boards.
class FunctionSolver final : public Solver {
 public:
  FunctionSolver(py::function function, const Limits& limits)
      : Solver("function", "", limits), function_(std::move(function)) {}

 private:
  int answer(const Board& board) const override {
    int result = 0;
    answer_boards({&board, 1}, {&result, 1});
    return result;
  }

  void answer_run(const Layout& first, std::span<std::uint8_t> answers) const override {
    std::vector<std::uint64_t> indices(answers.size());
    std::iota(indices.begin(), indices.end(), first.index());
    answer_each(first.shape(), indices, answers);
  }

  void answer_each(Shape shape, std::span<const std::uint64_t> indices,
                   std::span<std::uint8_t> answers) const override {
    answer_masks(shape, indices, std::vector<std::uint64_t>(indices.size()), answers);
  }

  void answer_boards(std::span<const Board> boards, std::span<int> answers) const override {
    const py::gil_scoped_acquire locked;
    const py::object result = function_(to_array(boards));
    if (result.is_none()) throw Stopped();
    std::copy_n(result.cast<py::array_t<int, py::array::c_style>>().data(), answers.size(),
                answers.begin());
  }

  py::function function_;
};

// What the compiler says goes into the error, if there is one.
template <class Load>
auto with_messages(const std::string& hint, Load load) {
  const py::gil_scoped_release unlocked;
  Message messages;
  try {
    return load([&](const Remark& remark) { messages += remark.line() + "\n"; });
  } catch (const InputError& error) {
    throw input_error("{}{}{}", messages, message_of(error), hint);
  }
}

}  // namespace

GivenSolver plugin_solver(const std::string& path, const Context& context) {
  const int threads = thread_count(context.threads);
  const char* hint = language_of(path) == nullptr ? "; for a table, give firenet.Table(path)" : "";
  const std::shared_ptr<Plugin> plugin = with_messages(hint, [&](const Remarks& remarks) {
    return Plugin::load(path, "'" + std::filesystem::path(path).filename().string() + "'",
                        library_of(path, BuildFor::speed, {threads, context.progress, remarks}),
                        threads, default_plugin_limits(threads));
  });
  return {plugin->chosen(), plugin};
}

std::vector<Measure> plugin_measures(const std::vector<std::string>& paths,
                                     const std::vector<std::string>& named,
                                     const Context& context) {
  return with_messages("", [&](const Remarks& remarks) {
    return load_measures(
        paths, default_plugin_limits(context.threads),
        [&](const std::string& name) { return std::ranges::count(named, name) != 0; },
        {context.threads, context.progress, remarks});
  });
}

Measure function_measure(const std::string& name, py::function function,
                         const std::string& fingerprint) {
  // The library copies and drops measures without the GIL.
  const std::shared_ptr<py::function> shared(new py::function(std::move(function)),
                                             [](py::function* last) {
                                               const py::gil_scoped_acquire locked;
                                               delete last;
                                             });
  const auto of = [shared](const Batch& batch) {
    const py::gil_scoped_acquire locked;
    const py::object values = (*shared)(to_array(batch));
    if (values.is_none()) throw Stopped();
    return to_values(values);
  };
  return {.name = name,
          .help = "",
          .of = of,
          .kind = Measure::Kind::count,
          .fingerprint = {{.sources = "", .build = fingerprint, .origin = name}}};
}

GivenSolver function_solver(py::function function, const std::string& fingerprint,
                            const Space& space) {
  const std::vector<Shape>& shapes = scope_of(space).shapes;
  Limits limits;
  if (!shapes.empty() && std::ranges::count(shapes, shapes[0]) == std::ssize(shapes))
    limits.only_shape = shapes[0];
  const auto solver = std::make_shared<FunctionSolver>(std::move(function), limits);
  return {{.solver = solver.get(),
           .fingerprint = {.sources = "", .build = fingerprint, .origin = "function"}},
          solver};
}

}  // namespace firenet::python
