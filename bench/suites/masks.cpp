// Lone boards with holes, and boards of 65 to 40,000 cells, beside the scalar programs for them.
#include <cstdlib>
#include <map>

#include <fmt/format.h>

#include <firenet/registry.hpp>

#include "bench/suites/suites.hpp"
#include "engine/plugin/plugin.hpp"

namespace firenet::bench {
namespace {

// As a plug-in, so that it is compiled for this very processor.
ChosenSolver peer(const std::string& name) {
  static std::map<std::string, std::unique_ptr<Plugin>> plugins;
  if (!plugins.contains(name)) {
    setenv("CC", "cc -march=native", 0);
    const std::string path = fmt::format("{}/{}.c", FIRENET_PEERS, name);
    plugins[name] =
        Plugin::load(path, name, library_of(path, BuildFor::speed, {}), 1, {.seconds = 60});
  }
  return plugins[name]->chosen();
}

Space sample_of(Scale scale, Shape shape, double density, double hole_density) {
  const std::uint64_t size = shape.cells() <= kMaxMaskCells ? 30'000 : 4'000'000 / shape.cells();
  return Space(shape, {.sample = Sample{scale == Scale::smoke ? size / 300 + 1 : size},
                       .density = {{density, density}},
                       .hole_density = hole_density});
}

std::string title_of(Shape shape, double density, double hole_density) {
  return fmt::format("{}, walls {}{}/", to_string(shape), density,
                     hole_density > 0 ? fmt::format(", holes {}", hole_density) : "");
}

void add_sample(Scale scale, Shape shape, double density, double hole_density) {
  const bool is_small = shape.cells() <= kMaxMaskCells;
  const Boards boards = boards_of(sample_of(scale, shape, density, hole_density));
  const std::string prefix =
      (is_small ? "masks/" : "middle/") + title_of(shape, density, hole_density);
  for (const std::string name : {"matching", "bitsliced", "push-relabel"}) {
    if (find_solver(name).supports(shape)) add_timing(prefix + name, boards, find_solver(name));
  }
  const std::string name = is_small ? "words" : "arrays";
  add_timing(prefix + name, boards, [name] { return peer(name); });
}

// As a game asks: one board a call, of the solver that the library chooses for it.
void add_single(Scale scale, Shape shape, double density, double hole_density) {
  const Boards boards = boards_of(sample_of(scale, shape, density, hole_density), true);
  const std::string prefix = "single/" + title_of(shape, density, hole_density);
  add_timing(prefix + "default", boards, default_solver(Board(shape)));
  const std::string name = shape.cells() <= kMaxMaskCells ? "words" : "arrays";
  add_timing(prefix + name, boards, [name] { return peer(name); });
}

}  // namespace

void add_masks_suite(Scale scale) {
  for (const Shape shape : {Shape(6, 6), Shape(8, 8), Shape(9, 9), Shape(15, 15), Shape(20, 10)}) {
    for (const double density : {0.05, 0.2}) add_single(scale, shape, density, 0);
    add_single(scale, shape, 0.2, 0.2);
  }
  for (const Shape shape : {Shape(17, 17), Shape(32, 32), Shape(33, 33), Shape(100, 17),
                            Shape(17, 100), Shape(100, 100), Shape(200, 200)}) {
    for (const double density : {0.02, 0.05, 0.2}) add_single(scale, shape, density, 0);
  }
  for (const Shape shape : {Shape(4, 5), Shape(8, 8)}) add_sample(scale, shape, 0.2, 0.2);
  for (const Shape shape : {Shape(9, 9), Shape(15, 15)}) {
    for (const double density : {0.0, 0.05, 0.2, 0.5, 0.9}) add_sample(scale, shape, density, 0);
  }
  for (const Shape shape : {Shape(17, 17), Shape(32, 32), Shape(8, 100), Shape(50, 50),
                            Shape(100, 100), Shape(200, 200)}) {
    for (const double density : {0.05, 0.2, 0.5}) add_sample(scale, shape, density, 0);
    add_sample(scale, shape, 0.05, 0.2);
  }
}

}  // namespace firenet::bench
