// Whole commands of `firenet survey`, beside a plain program that answers the same question.
#include <cstdio>
#include <cstdlib>
#include <sstream>

#include <fmt/format.h>

#include "bench/suites/suites.hpp"

namespace firenet::bench {
namespace {

std::string output_of(const char* program, const std::string& words) {
  setenv("PROGRAM", program, 1);
  const std::unique_ptr<FILE, int (*)(FILE*)> pipe(
      popen(("exec \"$PROGRAM\" " + words).c_str(), "r"), pclose);
  std::string text;
  for (int byte = 0; (byte = getc_unlocked(pipe.get())) != EOF;) text += static_cast<char>(byte);
  return text;
}

// As the baseline prints it: without the header and the boards.
std::string only_counts(const std::string& csv) {
  std::istringstream lines(csv.substr(csv.find('\n') + 1));
  std::string counts;
  for (std::string line; std::getline(lines, line);)
    counts += line.substr(0, line.rfind(',')) + '\n';
  return counts;
}

// Every result has to equal the first, of whichever method.
void add_survey(const std::string& family, int size, const std::string& by) {
  const std::string words =
      fmt::format("{}{}{} --by {}", size, family == "layouts" ? "" : " --family " + family,
                  family == "polyominoes" ? " --unique" : "", by);
  const auto first = std::make_shared<std::string>();
  const auto add_method = [&](const std::string& name, const char* program,
                              const std::string& its_words) {
    const auto body = [=](benchmark::State& state) {
      std::string counts;
      for ([[maybe_unused]] const auto iteration : state) counts = output_of(program, its_words);
      if (name != "baseline") counts = only_counts(counts);
      if (first->empty()) *first = counts;
      if (counts.empty() || counts != *first) return reject(state, name);
      state.SetItemsProcessed(state.iterations());
    };
    add(fmt::format("surveys/{}/{}", words, name), body);
  };
  add_method("baseline", FIRENET_SURVEY_BASELINE, fmt::format("{} {} {}", family, size, by));
  for (const int threads : {1, 2}) {
    add_method(threads == 1 ? "1 thread" : "2 threads", FIRENET_PROGRAM,
               fmt::format("survey {} --threads {} --format csv", words, threads));
  }
}

}  // namespace

void add_surveys_suite(Scale scale) {
  const int less = scale == Scale::full ? 0 : scale == Scale::quick ? 2 : 5;
  add_survey("polyominoes", 14 - less, "answer,guards");
  add_survey("polyominoes", 13 - less, "rook-polynomial");
  add_survey("polyominoes", 12 - less, "switching-polynomial");
  add_survey("permutations", 9 - less, "complete-placements");
  add_survey("layouts", scale == Scale::full ? 5 : 3, "answer");
}

}  // namespace firenet::bench
