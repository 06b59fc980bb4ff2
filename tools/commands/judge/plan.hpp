// The runs that a program gets. They do not depend on the threads.
#pragma once

#include <vector>

#include "boards/space/operations.hpp"
#include "commands/judge/trial.hpp"

namespace firenet {

// The boards that a problem is judged on by default: all small ones, and then, if its largest side
// is beyond them, samples and extreme boards up to that side.
Space default_space(const Problem& problem);

// The space, smallest first, with a board at every rank. Throws LimitError if it is more than a
// program could be judged on, and InputError if it is empty.
Space space_to_judge(const Space& space, const Context& context);

// Where the user gives no density.
inline constexpr Interval<double> kJudgeDensity = {0, 1};

// "all 66,066 boards of 4 squares up to 4x4, without holes"
std::string describe_boards(const Space& space);

std::vector<Case> cases_of(const Space& space, Range ranks);

// Enough to hide the start of a JVM, and to overflow the arrays that programs keep cases in.
inline constexpr std::uint64_t kDefaultBatch = 4096;

// The first pass gives each board once, in the order of the space.
class Batches {
 public:
  Batches(const Space& space, std::uint64_t most_boards);

  std::uint64_t size() const { return firsts_.back(); }
  Range operator[](std::uint64_t i) const;

 private:
  struct EqualBatches {
    Range ranks;
    std::uint64_t each;
  };

  std::vector<EqualBatches> stretches_;
  std::vector<std::uint64_t> firsts_ = {0};  // The number of each stretch's first batch.
};

// The second pass has boards of every shape together, since state that one board leaves behind may
// show only on a smaller one. Half of its runs are in falling order, and half in mixed.
std::uint64_t reordered_runs(const Space& space, std::uint64_t most_boards);
std::vector<Case> reordered_run(const Space& space, std::uint64_t most_boards,
                                std::uint64_t number);

}  // namespace firenet
