#include "commands/prove/prove.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include <fmt/format.h>

#include <firenet/registry.hpp>

#include "base/system/machine.hpp"
#include "base/system/threads.hpp"
#include "base/text/numbers.hpp"
#include "commands/prove/pair_search.hpp"
#include "profile_dp/profile.hpp"

namespace firenet {
namespace {

// Takes out what all sets of the profile have in common. Returns whether its step gains as claimed.
template <int Width>
bool gains_as_claimed(const Claim& claim, const Profile<Width>& before, Profile<Width>& after) {
  const int gain = after.best() - before.best();
  after.take_common();
  return gain == claim.gain;
}

// Calls work.operator()<Width>() with a Width that holds `width`. Narrow proofs are quick anyway.
template <int Most, class Work>
Proof with_proof_width(int width, Work work) {
  return with_profile_width<Most, kMaxRowTableWidth>(width, work);
}

// A step is a whole row, and its label the row's index.
struct TableSteps {
  int width;
  Radix radix;
  std::span<const Transition> transitions;

  template <int Width, class Visit>
  void for_each(int /*col*/, std::uint32_t state, const Profile<Width>& profile,
                Visit visit) const {
    const auto check = [&](const Claim& claim, Profile<Width> after) {
      const bool is_right = gains_as_claimed(claim, profile, after);
      visit(claim, after, is_right);
    };
    go_on(state, 0, 0, profile, profile, check);
  }

  // Every row whose cells before `col` are those of `row`.
  template <int Width, class Visit>
  void go_on(std::uint32_t state, int col, std::uint64_t row, const Profile<Width>& before_segment,
             Profile<Width> profile, Visit& visit) const {
    for (; col < width; profile.read_open_cell(before_segment, col++)) {
      Profile<Width> with_wall = profile;
      with_wall.read_wall(col);
      go_on(state, col + 1, row + radix.fillings(col), with_wall, with_wall, visit);
      if (radix.with_holes())
        go_on(state, col + 1, row + 2 * radix.fillings(col), before_segment, profile, visit);
    }
    const Transition transition = transitions[state * radix.fillings(width) + row];
    visit(Claim{static_cast<std::uint32_t>(row), 0, next_state(transition), gain(transition)},
          profile);
  }
};

// A step of the census's graph is a segment and what ends it. A Claim holds it packed, as its
// label.
struct SegmentLabel {
  unsigned holes;    // A bit for each column.
  int wall;          // Its column, or the width at the end of a row.
  bool is_mirrored;  // The next state is that of the mirror image.

  std::uint32_t packed() const { return holes << 5 | wall << 1 | static_cast<int>(is_mirrored); }
  static SegmentLabel of(std::uint32_t label) {
    return {label >> 5, static_cast<int>(label >> 1 & 15), (label & 1) != 0};
  }
};

template <int Width>
class GraphSteps {
 public:
  explicit GraphSteps(const StateGraph& graph) : graph_(graph) {
    for (int set = 0; set < Profile<Width>::kSets; ++set) {
      images_[set] = set >> graph.width << graph.width;
      for (int col = 0; col < graph.width; ++col)
        images_[set] |= ((set >> col) & 1) << (graph.width - 1 - col);
    }
  }

  template <class Visit>
  void for_each(int start, std::uint32_t state, const Profile<Width>& before, Visit visit) const {
    const StateGraph::Step* step =
        &graph_.steps[start][std::size_t{state} * graph_.steps_from(start)];
    const auto read = [&](Profile<Width>& profile, int open) {
      profile.read_open_cell(before, open);
    };
    graph_.ways().for_each(start, before, read,
                           [&](int wall, unsigned holes, Profile<Width> after) {
                             if (wall < graph_.width) after.read_wall(wall);
                             const SegmentLabel label{holes, wall, step->is_mirrored != 0};
                             const Claim claim{label.packed(), graph_.col_after(wall), step->state,
                                               static_cast<int>(step->gain)};
                             const bool is_right = gains_as_claimed(claim, before, after);
                             visit(claim, step->is_mirrored ? mirrored(after) : after, is_right);
                             ++step;
                           });
  }

  Profile<Width> mirrored(const Profile<Width>& profile) const {
    std::array<std::uint8_t, Profile<Width>::kSets> bytes;
    for (std::size_t set = 0; set < bytes.size(); ++set)
      bytes[set] = static_cast<std::uint8_t>(profile[images_[set]]);
    return std::bit_cast<Profile<Width>>(bytes);
  }

 private:
  const StateGraph& graph_;
  std::array<int, Profile<Width>::kSets> images_;
};

Mismatch difference_of(Board board, const std::vector<Claim>& path) {
  int claimed = 0;
  for (const Claim& claim : path) claimed += claim.gain;
  const int right = find_solver("profile-dp").solve(board);
  return {std::move(board), right, claimed};
}

Board board_of_table_path(int width, Radix radix, const std::vector<Claim>& path) {
  Board board(Shape(static_cast<int>(path.size()), width));
  for (int row = board.rows() - 1; const Claim& claim : path) {
    for (int col = 0; col < width; ++col)
      board.set(row, col, static_cast<Cell>(radix.below(radix.above(claim.label, col), 1)));
    --row;
  }
  return board;
}

// Walls fill the rest of a row that the path leaves unfinished.
Board board_of_graph_path(int width, const std::vector<Claim>& path) {
  std::vector<Cell> cells;
  for (const Claim& claim : path) {
    const auto [holes, wall, is_mirrored] = SegmentLabel::of(claim.label);
    for (auto col = static_cast<int>(cells.size() % width); col < wall; ++col)
      cells.push_back((holes >> col & 1) != 0 ? Cell::hole : Cell::open);
    if (wall < width) cells.push_back(Cell::wall);
    for (auto row = cells.begin(); is_mirrored && row != cells.end(); row += width)
      std::reverse(row, row + width);
  }
  const int rows = (static_cast<int>(cells.size()) + width - 1) / width;
  cells.resize(std::size_t{1} * rows * width, Cell::wall);
  return {Shape(rows, width), std::move(cells)};
}

}  // namespace

Proof prove_transitions(int width, Radix radix, std::span<const Transition> transitions,
                        int threads) {
  const TableSteps steps{width, radix, transitions};
  PairSearch<Profile<kMaxRowTableWidth>, TableSteps> search(steps, 1);
  const std::vector<Claim> path = with_threads(threads, [&] { return search.run(no_progress); });
  Proof proof{width, search.between_rows().size(), search.steps_checked()};
  proof.with_holes = radix.with_holes();
  if (!path.empty())
    proof.difference = difference_of(board_of_table_path(width, radix, path), path);
  return proof;
}

Proof prove_graph(const StateGraph& graph, const Context& context) {
  std::uint64_t total = 0;
  for (const auto& steps : graph.steps) total += steps.size();
  context.progress.start({"proving", "steps", total});
  return with_proof_width<kMaxProofWidth>(graph.width, [&]<int Width>() {
    const GraphSteps<Width> steps(graph);
    PairSearch<Profile<Width>, GraphSteps<Width>> search(steps, graph.width);
    const std::vector<Claim> path =
        with_threads(context.threads, [&] { return search.run(context.progress); });
    Proof proof{graph.width, 0, search.steps_checked()};
    proof.with_holes = graph.obstacles != Obstacles::walls;
    // A state stands for its mirror image too.
    for (const auto& pair : search.between_rows()) {
      const Profile<Width> image = steps.mirrored(pair.profile);
      proof.states += std::memcmp(&image, &pair.profile, sizeof image) == 0 ? 1 : 2;
    }
    if (!path.empty())
      proof.difference = difference_of(board_of_graph_path(graph.width, path), path);
    return proof;
  });
}

Proof prove(int width, const Context& context, bool with_holes) {
  if (with_holes && width > kMaxWidthWithHoles)
    throw limit_error("a proof with holes takes a width up to {}, not {}", kMaxWidthWithHoles,
                      width);
  // New states stop after about `width` rows. If they did not, the proof would fail, and not pass.
  const int height = 4 * width;
  const double memory = usable_memory();
  context.progress.start({"exploring", "rows", static_cast<std::uint64_t>(height)});
  const StateGraph graph = with_threads(context.threads, [&] {
    return explore(
        width, height, true,
        [&](const StateGraph& so_far) {
          double bytes = 0;
          for (const std::uint32_t states : so_far.reached.back())
            bytes += 1.25 * states * (1 << std::max(width, kMaxRowTableWidth));
          require_memory(bytes, memory, "this proof");
          context.progress.advance(so_far.reached.size());
        },
        with_holes ? Obstacles::walls_and_holes : Obstacles::walls);
  });
  Proof proof = prove_graph(graph, context);
  const Radix radix(with_holes);
  if (!proof.ok() || width > widest_row_table(radix)) return proof;
  Proof of_table =
      prove_transitions(width, radix, build_transitions(width, radix), context.threads);
  of_table.steps += proof.steps;
  return of_table;
}

}  // namespace firenet
