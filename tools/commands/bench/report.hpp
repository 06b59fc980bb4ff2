// The results of races in each format. docs/bench.md has the fields.
#pragma once

#include "commands/bench/race.hpp"

namespace firenet::bench {

// "This report is partial: ...", or nothing if every point was finished.
std::optional<std::string> partial_line(const Results& results);
// A line for each solver that was wrong, and for each cell that was lost.
std::vector<std::string> failure_lines(const Results& results);
// The verdict of the gate. None without a max_ratio.
std::vector<std::string> gate_lines(const Results& results);
// A sentence for each solver and point where the mean is well above the median.
std::vector<std::string> high_mean_lines(const Results& results);
// Sentences that say how many boards each solver got in a call.
std::vector<std::string> calling_lines(const Results& results);
// "Geometric means of the time / the fastest, over the 24 points that all finished"
std::string title_of_means(const Results& results, std::size_t points);
// "Ratios are against old/mine."
std::string ratio_line(const Results& results);
// "9 repetitions"
std::string repetitions_of(const Results& results);

std::string to_text(const Results& results);
std::string to_csv(const Results& results);
std::string to_json(const Results& results);
std::string to_svg(const Results& results);

// For the context of Google Benchmark's JSON: the version, the processor, the compiler and the
// vector target.
std::map<std::string, std::string> context_fields(const Machine& context);

}  // namespace firenet::bench
