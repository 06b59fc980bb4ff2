// The boards that share all but their first few cells are a part, and a few neighbouring parts are
// a larger one. With its least value taken off, a part is a state of the table, whose steps lead to
// its own parts. So parts that differ only by a constant are stored once.
#include "commands/table/compress.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include <xxhash.h>

#include "base/system/machine.hpp"
#include "base/system/threads.hpp"
#include "commands/table/values.hpp"

namespace firenet {
namespace {

class Compressor {
 public:
  struct Piece {
    std::uint32_t state;
    std::int64_t least;
  };

  explicit Compressor(const TableHeader& header)
      : width_(header.entries_of_a_state()), steps_(width_) {}

  // The part that these neighbours make up.
  Piece joined(const std::vector<Piece>& parts) {
    const auto fresh = static_cast<std::uint32_t>(steps_.size() / width_);
    if (steps_.size() + width_ > steps_.capacity()) require_room_to_grow();
    steps_.resize(steps_.size() + width_);
    const std::int64_t least = write_steps(parts, &steps_[fresh * width_]);
    const auto [state, is_new] = known_.insert(fresh);
    if (!is_new) steps_.resize(fresh * width_);
    return {*state, least};
  }

  // The whole table is state 0. Its step may have fewer cells than the others.
  std::vector<Step> finish(const std::vector<Piece>& parts) && {
    write_steps(parts, steps_.data());
    return std::move(steps_);
  }

 private:
  // Returns their least value.
  static std::int64_t write_steps(const std::vector<Piece>& parts, Step* steps) {
    const std::int64_t least = std::ranges::min(parts, {}, &Piece::least).least;
    for (const Piece& part : parts)
      *steps++ = {part.state, static_cast<std::uint32_t>(part.least - least)};
    return least;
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
  std::vector<Step> steps_;
  std::unordered_set<std::uint32_t, BySteps, BySteps> known_{0, BySteps{this}, BySteps{this}};
};

using Piece = Compressor::Piece;

// The parts of a table, from a graph that reads the board from its last cell to its first. Boards
// that have led to one place in the graph share the part that follows.
class GraphParts {
 public:
  GraphParts(const StateGraph& graph, const TableHeader& header, Compressor& compressor,
             const Progress& progress)
      : graph_(graph),
        header_(header),
        compressor_(compressor),
        progress_(progress),
        known_(header.steps()) {
    for (int col = 0; col < graph.width; ++col) {
      int number = 0;
      graph.ways().for_each(
          col, 0, [](int, int) {},
          [&](int wall, unsigned holes, int) { numbers_[col][wall][holes] = number++; });
    }
  }

  // The row has been read up to its last wall, before column `start`, and has had these holes
  // since.
  struct Place {
    std::uint32_t state = 0;
    int start = 0;
    unsigned holes = 0;
  };

  // One for each way to fill the next step, where that many cells are left.
  std::vector<Piece> parts_after(Place from, int left) {
    const int cells = (left - 1) % header_.cells_in_step() + 1;
    std::vector<Piece> parts;
    for (std::uint64_t digits = 0; digits < header_.radix.fillings(cells); ++digits) {
      Place place = from;
      int gain = 0;
      for (int i = 0; i < cells; ++i) {
        const auto cell =
            static_cast<Cell>(header_.radix.below(header_.radix.above(digits, cells - 1 - i), 1));
        gain += read(place, (header_.shape.cells() - left + i) % graph_.width, cell);
      }
      parts.push_back(part_after(place, left - cells));
      parts.back().least += gain;
    }
    return parts;
  }

 private:
  // Moves on by one cell, and returns the gain.
  int read(Place& place, int col, Cell cell) const {
    if (cell == Cell::hole) place.holes |= 1U << col;
    if (cell != Cell::wall && col + 1 < graph_.width) return 0;
    const int wall = cell == Cell::wall ? col : graph_.width;
    const std::size_t first = std::size_t{place.state} * graph_.steps_from(place.start);
    const StateGraph::Step step =
        graph_.steps[place.start][first + numbers_[place.start][wall][place.holes]];
    place = {step.state, graph_.col_after(wall), 0};
    return step.gain;
  }

  Piece part_after(Place place, int left) {
    if (left == 0) return {0, 0};
    auto& known = known_[left / header_.cells_in_step()];
    const std::uint64_t key = std::uint64_t{place.state} << 32 | place.start << 16 | place.holes;
    if (const auto found = known.find(key); found != known.end()) return found->second;
    progress_.check();
    return known[key] = compressor_.joined(parts_after(place, left));
  }

  const StateGraph& graph_;
  const TableHeader& header_;
  Compressor& compressor_;
  const Progress& progress_;
  std::array<std::array<std::array<int, 64>, 7>, 6>
      numbers_{};  // Of a step: by start, wall and holes.
  std::vector<std::unordered_map<std::uint64_t, Piece>> known_;  // By the steps that are left.
};

}  // namespace

CompactTable compress(TableContents contents, const Measure& measure, const Context& context) {
  const TableHeader header{contents, true};
  Compressor compressor(header);
  // The parts that wait for their neighbours, smallest first.
  std::vector<std::vector<Piece>> waiting(header.steps());
  ValueRange range;
  for_all_values(contents, measure, "building", context, [&](const ValueRun& run) {
    range.add(run.values);
    for (const int value : run.values) {
      waiting[0].push_back({0, value});
      for (std::size_t i = 0;
           i + 1 < waiting.size() && waiting[i].size() == header.entries_of_a_state(); ++i) {
        waiting[i + 1].push_back(compressor.joined(waiting[i]));
        waiting[i].clear();
      }
    }
  });
  contents.least = range.least;
  contents.most = range.most;
  return {contents, std::move(compressor).finish(waiting.back())};
}

CompactTable compress_guards(const TableContents& contents, const Context& context) {
  const Shape shape = contents.shape;
  context.progress.start({"exploring", "rows", static_cast<std::uint64_t>(shape.rows())});
  const StateGraph graph = with_threads(context.threads, [&] {
    return explore(
        shape.cols(), shape.rows(), false,
        [&](const StateGraph& so_far) { context.progress.advance(so_far.reached.size()); },
        contents.radix.with_holes() ? Obstacles::walls_and_holes : Obstacles::walls,
        CensusRule::guards);
  });
  const TableHeader header{contents, true};
  Compressor compressor(header);
  const std::vector<Piece> parts =
      GraphParts(graph, header, compressor, context.progress).parts_after({}, shape.cells());
  return {contents, std::move(compressor).finish(parts)};
}

}  // namespace firenet
