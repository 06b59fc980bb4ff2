// Polyominoes and polyplets by rank, with nothing stored for each board.
//
// The cells of a rectangle are decided one by one, from the last to the first. What matters of
// those decided is a Frontier, and equal frontiers are one node of a diagram. A board is a path
// through it, and each node knows how many paths lead from it to the end, which gives the board at
// any rank.
#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <memory_resource>
#include <unordered_map>

#include "base/text/numbers.hpp"
#include "boards/space/random.hpp"
#include "boards/space/sources.hpp"

namespace firenet {
namespace {

struct Box {
  int length;  // Its lines,
  int width;   // and the cells of each, up to 14.
  int open;    // The open cells of a board.
  bool corners_join;
};

// For each column, the group of the cell that was decided last, or 0 for a wall. Groups are the
// open cells that are joined so far, numbered in the order in which they appear here.
class Frontier {
 public:
  // Nothing if no board goes on like this.
  std::optional<Frontier> after(const Box& box, int cell, bool is_open) const {
    const int col = cell % box.width;
    Frontier next = *this;
    next.groups_[col] = is_open ? kNewGroup : 0;
    next.groups_[kCorner] = box.corners_join && col + 1 < box.width ? groups_[col] : 0;
    const int joined = is_open ? neighbours(box, col) : 0;
    next.join(joined);
    next.open_ += is_open ? 1 : 0;
    if (is_open) next.sides_ |= (col == 0 ? kLeft : 0) | (col + 1 == box.width ? kRight : 0);

    const int lines_left = box.length - 1 - cell / box.width;
    const bool is_cut_off = (all_groups() & ~joined & ~next.all_groups()) != 0;
    const bool misses_first_line = next.open_ == 0 && col + 1 == box.width;
    if (is_cut_off || misses_first_line) return std::nullopt;
    next.renumber();
    if (next.open_ + next.fewest_more(box, col, lines_left) > box.open) return std::nullopt;
    return next;
  }

  int open() const { return open_; }
  // Given that its last cell is in the last line.
  bool is_whole() const { return sides_ == (kLeft | kRight) && std::has_single_bit(all_groups()); }

  bool operator==(const Frontier&) const = default;
  std::size_t hash() const {
    std::array<std::uint64_t, 2> words;
    std::memcpy(words.data(), groups_.data(), sizeof words);
    return mix_bits(words[0] + (words[1] << 4)) + 4 * open_ + sides_;
  }

 private:
  static constexpr int kCorner = 15;  // The place of the cell that the last one has replaced.
  static constexpr std::uint8_t kNewGroup = 15;
  static constexpr int kLeft = 1;
  static constexpr int kRight = 2;

  // Sets of groups have a bit for each.
  unsigned all_groups() const {
    unsigned all = 0;
    for (const std::uint8_t group : groups_) all |= 1U << group;
    return all & ~1U;
  }

  int neighbours(const Box& box, int col) const {
    int all = 1 << groups_[col] | 1 << groups_[kCorner];
    if (col > 0) all |= 1 << groups_[col - 1];
    if (box.corners_join && col + 1 < box.width) all |= 1 << groups_[col + 1];
    return all & ~1;
  }

  void join(int groups) {
    for (std::uint8_t& group : groups_) group = (groups >> group & 1) != 0 ? kNewGroup : group;
  }

  void renumber() {
    std::array<std::uint8_t, kNewGroup + 1> numbers{};
    for (std::uint8_t last = 0; std::uint8_t& group : groups_) {
      if (group != 0 && numbers[group] == 0) numbers[group] = ++last;
      group = numbers[group];
    }
  }

  // A lower bound on the open cells to come. They must reach each line that is left, and bridge
  // what no group spans between the groups and the sides that are not touched yet. A step down or
  // across takes a cell, and only by a corner can one cell do both.
  int fewest_more(const Box& box, int last_col, int lines_left) const {
    std::array<unsigned, kNewGroup + 1> columns{};
    for (int col = 0; col < box.width; ++col) columns[groups_[col]] |= 1U << col;
    columns[groups_[kCorner]] |= 1U << last_col;
    const auto span = [](unsigned set) {
      return set == 0 ? 0 : 2 * std::bit_floor(set) - (set & -set);
    };
    unsigned spanned = 0;
    unsigned steps_made = 0;  // A bit for each step from a column to the next.
    for (const unsigned set : std::span(columns).subspan(1)) {
      if (set == 0) break;  // The groups are numbered without gaps.
      spanned |= span(set);
      steps_made |= span(set) & span(set) >> 1;
    }
    const unsigned whole = span(spanned | ((sides_ & kLeft) == 0 ? 1 : 0) |
                                ((sides_ & kRight) == 0 ? 1U << (box.width - 1) : 0));
    if (box.corners_join) return std::max(lines_left, std::popcount(whole & ~spanned));
    return lines_left + std::popcount(whole & whole >> 1 & ~steps_made);
  }

  std::array<std::uint8_t, 16> groups_{};
  int open_ = 0;
  int sides_ = 0;  // Those that an open cell touches.
};

class Diagram {
 public:
  explicit Diagram(const Box& box) : box_(box) {
    std::pmr::monotonic_buffer_resource memory;
    Known known(static_cast<std::size_t>(box.length) * box.width, &memory);
    root_ = node_for(0, Frontier(), known);
  }

  std::uint64_t size() const { return nodes_[root_].boards; }

  // Puts the boards of the ranks into the batch.
  void fill(Range ranks, Batch& batch) const {
    Walk walk{batch, 0, ranks.size(), ranks.begin};
    Mask walls{};
    for (int cell = 0; cell < batch.shape().cells(); cell += 64)
      walls[cell / 64] = ~std::uint64_t{0} >> std::max(0, cell + 64 - batch.shape().cells());
    visit(root_, walls, walk);
  }

 private:
  using Mask = std::array<std::uint64_t, kMaxMaskCells / 64>;

  // Only cells that can be open have a node.
  struct Node {
    std::uint64_t boards;
    std::uint32_t if_open = 0;
    std::uint32_t if_wall = 0;
    // The number of its cell, in a shape whose lines are its rows, and in one whose lines are its
    // columns.
    std::array<std::uint8_t, 2> cell = {};
  };
  static constexpr std::uint32_t kDeadEnd = 0;
  static constexpr std::uint32_t kWhole = 1;

  struct Walk {
    Batch& batch;
    std::size_t next;
    std::size_t end;
    std::uint64_t to_skip;
    bool is_by_columns = batch.shape().cols() > batch.shape().rows();
  };

  // The node of each frontier before each cell.
  using Hash = decltype([](const Frontier& frontier) { return frontier.hash(); });
  using Known = std::pmr::vector<std::pmr::unordered_map<Frontier, std::uint32_t, Hash>>;

  std::uint32_t node_for(int cell, const std::optional<Frontier>& frontier, Known& known) {
    if (!frontier) return kDeadEnd;
    if (frontier->open() == box_.open) return frontier->is_whole() ? kWhole : kDeadEnd;
    if (cell == box_.length * box_.width) return kDeadEnd;
    const auto [entry, is_new] = known[cell].try_emplace(*frontier);
    std::uint32_t& node = entry->second;
    if (!is_new) return node;
    const std::uint32_t if_open = node_for(cell + 1, frontier->after(box_, cell, true), known);
    const std::uint32_t if_wall = node_for(cell + 1, frontier->after(box_, cell, false), known);
    if (if_open == kDeadEnd) return node = if_wall;
    const int number = box_.length * box_.width - 1 - cell;
    nodes_.push_back(
        {nodes_[if_open].boards + nodes_[if_wall].boards,
         if_open,
         if_wall,
         {static_cast<std::uint8_t>(number),
          static_cast<std::uint8_t>(number % box_.width * box_.length + number / box_.width)}});
    return node = static_cast<std::uint32_t>(nodes_.size() - 1);
  }

  void visit(std::uint32_t at, Mask& walls, Walk& walk) const {
    for (; at > kWhole && walk.next < walk.end; at = nodes_[at].if_wall) {
      const Node& node = nodes_[at];
      if (walk.to_skip > 0 && walk.to_skip >= nodes_[node.if_open].boards) {
        walk.to_skip -= nodes_[node.if_open].boards;
        continue;
      }
      const int cell = node.cell[walk.is_by_columns ? 1 : 0];
      walls[cell / 64] ^= std::uint64_t{1} << (cell % 64);
      visit(node.if_open, walls, walk);
      walls[cell / 64] ^= std::uint64_t{1} << (cell % 64);
    }
    if (at == kWhole) walk.batch.set_walls(walk.next++, walls.data());
  }

  Box box_;
  std::vector<Node> nodes_ = {{0}, {1}};
  std::uint32_t root_;
};

}  // namespace

std::vector<Part> connected(int open, bool corners_join, Progress& progress) {
  std::vector<Part> parts;
  progress.start({"indexing " + counted(open, "cell"), "widths", static_cast<std::uint64_t>(open)});
  for (int width = 1; width <= open; ++width) {
    for (int length = width; length <= open && (corners_join || length + width <= open + 1);
         ++length) {
      progress.advance(width - 1);
      const auto diagram = std::make_shared<const Diagram>(Box{length, width, open, corners_join});
      const auto make = [diagram](Range ranks, Batch& batch) { diagram->fill(ranks, batch); };
      for (const Shape shape : {Shape(width, length), Shape(length, width)}) {
        if (diagram->size() == 0 || (!parts.empty() && parts.back().shape == shape)) continue;
        parts.push_back(
            {.shape = shape, .ranks = diagram->size(), .most_open = open, .make = make});
      }
    }
  }
  std::ranges::sort(
      parts, {}, [](const Part& part) { return std::pair(part.shape.rows(), part.shape.cols()); });
  return parts;
}

}  // namespace firenet
