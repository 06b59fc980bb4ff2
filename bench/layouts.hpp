// Timings of the two bulk calls.
#pragma once

#include <span>

#include "suites.hpp"

namespace firenet::bench {

// Runs of consecutive layouts, from places all over the space. Every solver gets the same ones.
void time_runs(benchmark::State& state, const Solver& solver, Shape shape);
// Only writes the answers of such runs.
void time_memset(benchmark::State& state, Shape shape);
// Layouts drawn at random.
void time_lone(benchmark::State& state, const Solver& solver, Shape shape);

// Holds answers against certificates: all of a few, or a few hundred spread over many.
bool are_right(Shape shape, std::span<const std::uint8_t> answers,
               const std::function<std::uint64_t(std::size_t)>& index_of);

}  // namespace firenet::bench
