// The boards that share all but their first few cells are a part, and a few neighbouring parts are
// a larger one. With its least value taken off, a part is a state of the table, whose steps lead to
// its own parts. So parts that differ only by a constant are stored once.
#include "commands/table/compress.hpp"

#include <algorithm>
#include <unordered_set>

#include <xxhash.h>

#include "base/system/machine.hpp"
#include "commands/table/values.hpp"

namespace firenet {
namespace {

class Compressor {
 public:
  explicit Compressor(const TableHeader& header)
      : width_(header.entries_of_a_state()), levels_(header.steps()), steps_(width_) {}

  // In the order of the indices.
  void add(int value) { add_part(0, {0, value}); }

  // The whole table is state 0. Its step may have fewer cells than the others.
  std::vector<Step> finish() && {
    write_steps(levels_.back(), steps_.data());
    return std::move(steps_);
  }

 private:
  struct Piece {
    std::uint32_t state;
    std::int64_t least;
  };

  // Returns their least value.
  static std::int64_t write_steps(const std::vector<Piece>& parts, Step* steps) {
    const std::int64_t least = std::ranges::min(parts, {}, &Piece::least).least;
    for (const Piece& part : parts)
      *steps++ = {part.state, static_cast<std::uint32_t>(part.least - least)};
    return least;
  }

  void add_part(std::size_t level, Piece part) {
    std::vector<Piece>& waiting = levels_[level];
    waiting.push_back(part);
    if (waiting.size() < width_ || level + 1 == levels_.size()) return;
    const auto fresh = static_cast<std::uint32_t>(steps_.size() / width_);
    if (steps_.size() + width_ > steps_.capacity()) require_room_to_grow();
    steps_.resize(steps_.size() + width_);
    const std::int64_t least = write_steps(waiting, &steps_[fresh * width_]);
    waiting.clear();
    const auto [state, is_new] = known_.insert(fresh);
    if (!is_new) steps_.resize(fresh * width_);
    add_part(level + 1, {*state, least});
  }

  // The steps double beside their old copy, and the set of states takes about as much as that. The
  // number of a state must fit a step too.
  void require_room_to_grow() const {
    require_memory(4.0 * sizeof(Step) * static_cast<double>(steps_.size()),
                   std::min(usable_memory(), 0x1p38), "this table, whose parts seldom repeat,");
  }

  std::string_view bytes_of(std::uint32_t state) const {
    return bytes_in<Step>({&steps_[state * width_], width_});
  }
  // Hashes and compares states by their steps.
  struct BySteps {
    const Compressor* owner;
    std::size_t operator()(std::uint32_t state) const {
      const std::string_view bytes = owner->bytes_of(state);
      return XXH3_64bits(bytes.data(), bytes.size());
    }
    bool operator()(std::uint32_t one, std::uint32_t other) const {
      return owner->bytes_of(one) == owner->bytes_of(other);
    }
  };

  std::size_t width_;  // The steps of a state.
  // The parts that wait for their neighbours, smallest first.
  std::vector<std::vector<Piece>> levels_;
  std::vector<Step> steps_;
  std::unordered_set<std::uint32_t, BySteps, BySteps> known_{0, BySteps{this}, BySteps{this}};
};

}  // namespace

CompactTable compress(TableContents contents, const Measure& measure, const Context& context) {
  Compressor compressor({contents, true});
  ValueRange range;
  for_all_values(contents, measure, "building", context, [&](const ValueRun& run) {
    range.add(run.values);
    for (const int value : run.values) compressor.add(value);
  });
  contents.least = range.least;
  contents.most = range.most;
  return {contents, std::move(compressor).finish()};
}

}  // namespace firenet
