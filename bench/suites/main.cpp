#include <exception>
#include <iostream>
#include <string_view>

#include <fmt/format.h>

#include "bench/suites/suites.hpp"
#include "commands/bench/bench.hpp"
#include "engine/plugin/host.hpp"

namespace firenet::bench {
namespace {

void print_help() {
  fmt::print(
      "Usage: firenet-bench [--quick | --smoke] [Google Benchmark's options]\n\n"
      "Suites: runs, lone, masks, middle, single, targets,\n"
      "large, threads, tables, census, surveys, parsing.\n"
      "--quick takes smaller inputs, and --smoke the smallest.\n\n"
      "Example:\n  firenet-bench --benchmark_filter=^runs/6x6\n\n");
  benchmark::PrintDefaultHelp();
}

// Takes this program's own flag out of the arguments.
Scale take_scale(int& argc, char** argv) {
  Scale scale = Scale::full;
  int kept = 0;
  for (int i = 0; i < argc; ++i) {
    const std::string_view word = argv[i];
    if (word == "--quick" || word == "--smoke") {
      scale = word == "--quick" ? Scale::quick : Scale::smoke;
    } else {
      argv[kept++] = argv[i];
    }
  }
  argc = kept;
  return scale;
}

int run(int argc, char** argv) {
  serve_as_helper(argc, argv);
  benchmark::Initialize(&argc, argv, print_help);
  const Scale scale = take_scale(argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;

  for (const auto& [name, value] : context_fields(this_machine(1)))
    benchmark::AddCustomContext(name, value);
  for (const auto add_suite : {add_runs_suite, add_lone_suite, add_masks_suite, add_targets_suite,
                               add_large_suite, add_threads_suite, add_tables_suite,
                               add_census_suite, add_surveys_suite, add_parsing_suite}) {
    add_suite(scale);
  }
  const std::size_t matched = benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  if (matched == 0) return 2;
  return any_rejected() ? 1 : 0;
}

}  // namespace
}  // namespace firenet::bench

int main(int argc, char** argv) {
  try {
    return firenet::bench::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "firenet-bench: " << error.what() << '\n';
    return 2;
  }
}
