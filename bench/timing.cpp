#include "bench/timing.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include <firenet/certificate.hpp>
#include <firenet/error.hpp>

#include "space/random.hpp"
#include "sweep/comparer.hpp"
#include "system/context.hpp"

namespace firenet::bench {
namespace {

// So many boards that neither a cache nor a branch predictor learns them, where time allows.
constexpr std::uint64_t kMostRanks = 1 << 20;
constexpr double kMostCells = 1 << 27;
constexpr std::uint64_t kFewestRanks = 32;
constexpr double kSecondsForAll = 1;
constexpr double kSecondsForSome = 0.02;
// A shorter call is repeated, so that reading the clock is no part of its time.
constexpr double kShortestCall = 20e-6;
constexpr std::uint64_t kPlaces = 16;

class Certified final : public Solver {
 public:
  Certified() : Solver("certificate", "") {}

 private:
  int answer(const Board& board) const override { return certify(board).answer(); }
};

template <class Answer>
double time_here(const Solver& solver, const Batch& batch, int repeats) {
  static std::vector<Answer, tbb::cache_aligned_allocator<Answer>> answers;
  answers.resize(batch.size());
  const Stopwatch watch;
  for (int repeat = 0; repeat < repeats; ++repeat) solve_batch(solver, batch, std::span(answers));
  return watch.seconds();
}

}  // namespace

TimedSolver timed_plugin(const Plugin& plugin) {
  return {{&plugin},
          [&plugin](const Batch& batch, int repeats) { return plugin.time(batch, repeats); }};
}

Timing::Timing(Space space, TimedSolver timed)
    : space_(std::move(space)), timed_(std::move(timed)) {
  double cells = 0;
  for (const Part& part : parts_of(space_)) {
    require_takes(*timed_.chosen.solver, part);
    cells += static_cast<double>(part.ranks) * part.shape.cells();
  }
  const auto size = static_cast<double>(space_.size());
  const auto fitting = static_cast<std::uint64_t>(kMostCells * size / std::max(cells, 1.0));
  const std::uint64_t most =
      std::min({space_.size(), kMostRanks, std::max<std::uint64_t>(fitting, 1)});
  if (scope_of(space_).noun() == "layout") check(slices_of(1));  // Builds any table.
  for (std::uint64_t ranks = std::min(most, kFewestRanks); !mismatch_;
       ranks = std::min(most, ranks * 8)) {
    slices_ = slices_of(ranks);
    const double seconds = check(slices_);
    const bool can_take_all =
        most == space_.size() && seconds * size / static_cast<double>(ranks) <= kSecondsForAll;
    if (ranks < most && (can_take_all || seconds < kSecondsForSome)) continue;
    const double a_call = std::max(seconds / static_cast<double>(slices_.size() + 1), 1e-8);
    repeats_ = 1 + static_cast<int>(kShortestCall / a_call);
    break;
  }
  if (boards_ == 0)
    throw InputError(fmt::format("found none to time among {}", space_.description()));
}

// About that many ranks, each part with its share: all of its ranks, or stretches from all over it.
std::vector<Timing::Slice> Timing::slices_of(std::uint64_t ranks) const {
  std::vector<Slice> slices;
  RandomStream random(0);
  const double share = static_cast<double>(ranks) / static_cast<double>(space_.size());
  for (const Part& part : parts_of(space_)) {
    const auto wanted =
        std::max<std::uint64_t>(1, std::llround(share * static_cast<double>(part.ranks)));
    const std::uint64_t longest = part.ranks_in_batch();
    const bool takes_all = wanted >= part.ranks;
    const std::uint64_t length =
        takes_all ? longest
                  : std::bit_floor(std::clamp<std::uint64_t>(wanted / kPlaces, 1, longest));
    const std::uint64_t count = takes_all ? (part.ranks + length - 1) / length : wanted / length;
    const std::uint64_t stride = takes_all ? 1 : part.ranks / length / count;
    for (std::uint64_t i = 0; i < count; ++i) {
      const std::uint64_t begin = (i * stride + random.below(stride)) * length;
      slices.push_back({&part, {begin, std::min(begin + length, part.ranks)}});
    }
  }
  return slices;
}

// Returns the solver's seconds.
double Timing::check(std::span<const Slice> slices) {
  static const Certified certified;
  SolverResult found;
  boards_ = 0;
  for (const auto& [part, ranks] : slices) {
    const std::vector solvers = {
        timed_.chosen.solver,
        !part->has_layouts() ? &certified : fastest_other({timed_.chosen}, *part).solver};
    Batch batch;
    part->fill(ranks, batch);
    Comparer comparer(*part, solvers, 1 << 16);
    comparer.check(batch);
    const ShapeResult result = comparer.take_result();
    add_result(found, result.solvers[0]);
    boards_ += result.boards;
  }
  if (found.mismatches != 0) mismatch_ = found.counterexamples[0];
  return found.seconds;
}

double Timing::time(const Batch& batch) const {
  if (timed_.time) return timed_.time(batch, repeats_);
  return (batch.form == Form::boards
              ? time_here<int>
              : time_here<std::uint8_t>)(*timed_.chosen.solver, batch, repeats_);
}

void Timing::run(benchmark::State& state) {
  if (mismatch_) return state.SkipWithError("wrong answer");
  std::vector<Batch> batches(slices_.size());
  for (std::size_t i = 0; i < batches.size(); ++i)
    slices_[i].part->fill(slices_[i].ranks, batches[i]);
  while (state.KeepRunningBatch(static_cast<std::int64_t>(boards_) * repeats_)) {
    double seconds = 0;
    for (const Batch& batch : batches) seconds += time(batch);
    state.SetIterationTime(seconds);
  }
  state.SetItemsProcessed(static_cast<std::int64_t>(state.iterations()));
}

void describe_machine() {
  const Context context = current_context(1);
  benchmark::AddCustomContext("firenet_version", context.version);
  benchmark::AddCustomContext("cpu", context.cpu);
  benchmark::AddCustomContext("compiler", context.compiler);
  benchmark::AddCustomContext("vector_target", context.vector_target);
}

}  // namespace firenet::bench
