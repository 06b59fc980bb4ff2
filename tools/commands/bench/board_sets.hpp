#pragma once

#include <memory>
#include <string>
#include <vector>

#include "boards/space/operations.hpp"

namespace firenet::bench {

// The boards on which all solvers of a point are checked and timed. No clock has a say in them.
//
// A *set* is the whole of a small space, or boards from all over a large one. The first set is
// checked and not timed. Each repetition then gets further sets, from further along a sample's
// stream or from other places of the space, so that no solver has seen them. Only if there are none
// are sets repeated.
class BoardSets {
 public:
  struct Slice {
    const Part* part;
    Batch batch;
  };
  using Slices = std::vector<Slice>;

  // A space of up to this many boards and 2^27 cells is taken whole.
  static constexpr std::uint64_t kWholeSpace = 1 << 16;

  // A plug-in may remember boards, so it gets none twice in a set. One that takes layouts one by
  // one would need minutes for as many as the others get.
  enum class Plugins { none, in_bulk, one_by_one };

  struct Options {
    int repetitions;
    Plugins plugins = Plugins::none;
    bool is_one_at_a_time = false;  // Each solver gets one board a call.
    bool is_for_gate = false;  // The repetitions get more sets, so that rare boards are among them.
  };

  // Throws InputError if it finds no board.
  BoardSets(Space space, const Options& options, Progress& progress = no_progress);

  const Space& space() const { return space_; }
  int repetitions() const { return options_.repetitions; }
  bool is_one_at_a_time() const { return options_.is_one_at_a_time; }
  // It is in memory only while a caller holds it, since a suite has the sets of many points.
  std::shared_ptr<const Slices> first_set(const Progress& progress = no_progress) const;
  // The boards of a repetition, from 0. There is at least one.
  Slices repetition(int number, const Progress& progress = no_progress) const;
  // For a plain sample, how to get those boards: "the last 120 boards of --sample 600". Else empty.
  std::string source_of(int repetition) const;
  // The sets in one.
  std::uint64_t sets_in_repetition() const { return sets_in_repetition_; }

  // Whether solvers meet boards again, because the space has too few.
  bool are_repeated() const { return are_repeated_; }
  // How many of that many timed boards came from different places of the space or of its stream.
  std::uint64_t different_among(std::uint64_t timed) const;

  // Of the first set.
  std::uint64_t size() const { return size_; }
  double mean_cells() const { return cells_ / static_cast<double>(size_); }
  // What an exact built-in solver is expected to take for a repetition.
  double rough_seconds(const Solver& solver) const;
  bool are_in_runs() const;
  // "on unrelated boards"; and its name in CSV and JSON, "lone".
  std::string_view manner() const;
  std::string_view name_of_manner() const;
  // "all 512 layouts of 3x3", or "65,536 of all 68,719,476,736 layouts of 6x6".
  std::string description() const;

 private:
  void choose_size_of_set(const Progress& progress);
  void choose_sets_of_repetition(const Progress& progress);
  std::uint64_t sets_for_gate(double ranks_of_set) const;
  void measure_first_set(std::uint64_t ranks, const Progress& progress);
  Slices sets(Range numbers, const Progress& progress) const;
  bool has_many_duplicates(const Progress& progress) const;

  Space space_;
  Options options_;
  double share_ = 1;  // Of each part's ranks, in a set.
  mutable std::weak_ptr<const Slices> first_set_;
  std::vector<std::pair<Workload, std::size_t>> batches_;  // Of the first set, with their sizes.
  std::uint64_t size_ = 0;
  double cells_ = 0;
  std::uint64_t different_sets_ = 1;
  std::uint64_t sets_in_repetition_ = 1;
  bool are_repeated_ = false;
  bool drops_duplicates_ = false;
};

std::uint64_t boards_in(const BoardSets::Slices& slices);

}  // namespace firenet::bench
