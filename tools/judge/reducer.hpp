#pragma once

#include <optional>

#include "judge/findings.hpp"

namespace firenet {

// Reruns parts of a failure, to find the least that shows it. Once it is told to stop, each
// call returns the best that it has.
class Reducer {
 public:
  Reducer(const JudgedProgram& judged, const Progress& progress)
      : judged_(judged), progress_(progress) {}

  // The fewest of its boards that still fail in one run.
  Failure reduce(Failure failure) const;
  // The board at `place` alone, unless it is wrong only after others.
  Failure reduce_wrong(const Failure& run, std::size_t place) const;
  // The smallest of some boards that is wrong alone, as far as runs of `length` boards show.
  std::optional<Failure> find_lone(std::span<const Case> suspects, std::size_t length) const;
  // A lone board, shrunk while it fails in the same way.
  Failure shrink_board(Failure failure) const;

 private:
  Failure alone(const Failure& run, std::size_t place) const;
  bool recurs(const Failure& failure) const;

  const JudgedProgram& judged_;
  const Progress& progress_;
};

}  // namespace firenet
