// Lone boards with holes, and boards of 65 to 225 cells, beside the scalar program for them.
#include <cstdlib>

#include <fmt/format.h>

#include <firenet/registry.hpp>

#include "bench/suites/suites.hpp"
#include "plugin/plugin.hpp"

namespace firenet::bench {
namespace {

// As a plug-in, so that it is compiled for this very processor.
ChosenSolver words_solver() {
  static const std::unique_ptr<Plugin> plugin = [] {
    setenv("CC", "cc -march=native", 0);
    return Plugin::load(FIRENET_WORDS, "words",
                        library_of(FIRENET_WORDS, BuildFor::speed, no_remarks, no_progress), 1,
                        {.seconds = 60}, no_remarks);
  }();
  return plugin->chosen();
}

void add_masks(Scale scale, Shape shape, double density, double hole_density) {
  const Boards boards =
      boards_of(Space(shape, {.sample = Sample{scale == Scale::smoke ? 100U : 30'000U},
                              .density = {{density, density}},
                              .hole_density = hole_density}));
  const std::string prefix =
      fmt::format("masks/{}, walls {}{}/", to_string(shape), density,
                  hole_density > 0 ? fmt::format(", holes {}", hole_density) : "");
  for (const std::string name : {"matching", "bitsliced", "push-relabel"}) {
    if (find_solver(name).supports(shape)) add_timing(prefix + name, boards, find_solver(name));
  }
  add_timing(prefix + "words", boards, words_solver);
}

}  // namespace

void add_masks_suite(Scale scale) {
  for (const Shape shape : {Shape(4, 5), Shape(8, 8)}) add_masks(scale, shape, 0.2, 0.2);
  for (const Shape shape : {Shape(9, 9), Shape(15, 15)}) {
    for (const double density : {0.0, 0.05, 0.2, 0.5, 0.9}) add_masks(scale, shape, density, 0);
  }
}

}  // namespace firenet::bench
