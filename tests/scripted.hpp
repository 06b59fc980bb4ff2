#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <string>

#include "commands/judge/judge.hpp"

namespace firenet {

// A program as a function, and a clock that only its runs move. It is judged on one thread.
class Scripted {
 public:
  // What it does with a board, which is number `place` of its run, from 0.
  struct Step {
    int error = 0;  // Added to the right answer.
    double seconds = 0.0001;
    bool crashes = false;
  };
  using Script = std::function<Step(const Case&, std::size_t place)>;

  explicit Scripted(Script script) : script_(std::move(script)) {}

  JudgedProgram program() {
    return {[this](std::span<const Case> cases, double seconds, const Progress&) {
              return run(cases, seconds);
            },
            {},
            ProblemWriter()};
  }

  Judgement judge_on(const Space& space, JudgeOptions options = {}) {
    options.threads = 1;
    options.clock = [this] { return now; };
    return judge(program(), space, options, no_progress);
  }

  double now = 0;
  std::vector<std::pair<std::string, std::string>> runs;  // The input and the output of each.

 private:
  Run run(std::span<const Case> cases, double limit) {
    Run done{{Ending::exited}, "", ""};
    Outcome& outcome = done.outcome;
    for (std::size_t i = 0; i < cases.size() && outcome.ending == Ending::exited; ++i) {
      const Step step = script_(cases[i], i);
      done.output += std::to_string(cases[i].expected + step.error) + '\n';
      outcome.seconds = std::min(outcome.seconds + step.seconds, limit);
      if (step.crashes) outcome = {Ending::signalled, 11, outcome.seconds};
      if (outcome.seconds == limit) outcome.ending = Ending::out_of_time;
    }
    now += outcome.seconds;
    runs.emplace_back(to_input(cases, ProblemWriter()), done.output);
    return done;
  }

  Script script_;
};

}  // namespace firenet
