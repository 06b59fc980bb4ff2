#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <firenet/board.hpp>

namespace firenet {

// Every measure of a small board, straight from its definition. It shares no code with the product.
class BruteForce {
 public:
  explicit BruteForce(const Board& board) : board_(board) {
    for (int row = 0; row < board.rows(); ++row) {
      for (int col = 0; col < board.cols(); ++col) {
        if (board.at(row, col) == Cell::open) open_.insert({row, col});
      }
    }
    placements_ = {{}};
    for (const Place& cell : open_) {
      for (Places placement : std::vector(placements_)) {
        if (is_seen(cell, placement)) continue;
        placement.insert(cell);
        placements_.push_back(placement);
      }
    }
  }

  // By name, as the product prints them.
  std::map<std::string, std::string> measures() const {
    const std::size_t rows =
        groups(open_, [&](Place a, Place b) { return sees(a, b) && a.first == b.first; });
    const std::size_t cols =
        groups(open_, [&](Place a, Place b) { return sees(a, b) && a.second == b.second; });
    std::size_t guards = open_.size();
    std::size_t complete = 0;
    for (const Places& placement : placements_) {
      if (std::ranges::all_of(open_, [&](Place cell) { return is_seen(cell, placement); }))
        guards = std::min(guards, placement.size());
      complete += placement.size() == rows && placement.size() == cols ? 1 : 0;
    }
    const std::vector<std::size_t> by_size = sizes_of(placements_);
    const auto text = [](const std::vector<std::size_t>& numbers) {
      std::string all;
      for (const std::size_t number : numbers) all += ' ' + std::to_string(number);
      return all.substr(1);
    };
    return {{"rows", std::to_string(board_.rows())},
            {"cols", std::to_string(board_.cols())},
            {"narrow-side", std::to_string(std::min(board_.rows(), board_.cols()))},
            {"long-side", std::to_string(std::max(board_.rows(), board_.cols()))},
            {"open", text({open_.size()})},
            {"walls", std::to_string(std::ranges::count(board_.cells(), Cell::wall))},
            {"holes", std::to_string(std::ranges::count(board_.cells(), Cell::hole))},
            {"row-segments", text({rows})},
            {"column-segments", text({cols})},
            {"components", text({groups(open_, [&](Place a, Place b) { return sees(a, b); })})},
            {"blocks", text({blocks()})},
            {"enclosures", text({enclosures()})},
            {"convex", text({is_convex()})},
            {"skew", text({has_corners({{0, 3}, {1, 2}})})},
            {"stack", text({has_corners({{0, 1}, {0, 2}, {1, 3}, {2, 3}})})},
            {"ferrers", text({has_corners({{0, 1, 2}, {0, 1, 3}, {0, 2, 3}, {1, 2, 3}})})},
            {"answer", text({by_size.size() - 1})},
            {"guards", text({guards})},
            {"best-placements", text({by_size.back()})},
            {"complete-placements", text({complete})},
            {"rook-polynomial", text(by_size)},
            {"switching-polynomial", text(sizes_of(one_of_each_class()))}};
  }

 private:
  using Place = std::pair<int, int>;
  using Places = std::set<Place>;

  // Whether every cell of the rectangle with these corners passes the test.
  template <class Test>
  bool all_between(Place a, Place b, Test test) const {
    for (int row = std::min(a.first, b.first); row <= std::max(a.first, b.first); ++row) {
      for (int col = std::min(a.second, b.second); col <= std::max(a.second, b.second); ++col) {
        if (!test(board_.at(row, col))) return false;
      }
    }
    return true;
  }

  bool sees(Place a, Place b) const {
    return (a.first == b.first || a.second == b.second) &&
           all_between(a, b, [](Cell cell) { return cell != Cell::wall; });
  }

  bool is_seen(Place cell, const Places& placement) const {
    return std::ranges::any_of(placement, [&](Place other) { return sees(cell, other); });
  }

  template <class Joins>
  static std::size_t groups(Places left, Joins joins) {
    std::size_t count = 0;
    for (; !left.empty(); ++count) {
      for (std::vector<Place> next = {*left.begin()}; !next.empty();) {
        const Place cell = next.back();
        next.pop_back();
        if (left.erase(cell) == 0) continue;
        std::ranges::copy_if(left, std::back_inserter(next),
                             [&](Place to) { return joins(cell, to); });
      }
    }
    return count;
  }

  static bool is_open(Cell cell) { return cell == Cell::open; }
  static bool touch(Place a, Place b) {
    return std::abs(a.first - b.first) + std::abs(a.second - b.second) == 1;
  }

  std::size_t blocks() const {
    return std::ranges::count_if(open_, [&](Place at) {
      const Place opposite = {at.first + 1, at.second + 1};
      return open_.contains(opposite) && all_between(at, opposite, is_open);
    });
  }

  // A frame of walls around the board is one group more.
  std::size_t enclosures() const {
    Places walls;
    for (int row = -1; row <= board_.rows(); ++row) {
      for (int col = -1; col <= board_.cols(); ++col) {
        const bool is_frame = row < 0 || col < 0 || row == board_.rows() || col == board_.cols();
        if (is_frame || board_.at(row, col) == Cell::wall) walls.insert({row, col});
      }
    }
    return groups(walls, touch) - 1;
  }

  bool is_convex() const {
    for (const Place& a : open_) {
      for (const Place& b : open_) {
        if ((a.first == b.first || a.second == b.second) && !all_between(a, b, is_open))
          return false;
      }
    }
    return groups(open_, touch) == 1;
  }

  // Whether it is convex, and has all the corners of one of the choices, numbered in reading order.
  bool has_corners(const std::vector<std::vector<int>>& choices) const {
    if (!is_convex()) return false;
    const auto [left, right] = std::ranges::minmax(open_, {}, &Place::second);
    const auto is_open_corner = [&](int corner) {
      return open_.contains({corner < 2 ? open_.begin()->first : open_.rbegin()->first,
                             corner % 2 == 0 ? left.second : right.second});
    };
    return std::ranges::any_of(
        choices, [&](const auto& corners) { return std::ranges::all_of(corners, is_open_corner); });
  }

  std::vector<Places> switches_of(const Places& placement) const {
    std::vector<Places> all;
    for (const Place& a : placement) {
      for (const Place& b : placement) {
        if (a >= b || !all_between(a, b, is_open)) continue;
        Places& other = all.emplace_back(placement);
        other.erase(a);
        other.erase(b);
        other.insert({{a.first, b.second}, {b.first, a.second}});
      }
    }
    return all;
  }

  std::vector<Places> one_of_each_class() const {
    std::vector<Places> firsts;
    for (std::set left(placements_.begin(), placements_.end()); !left.empty();) {
      for (std::vector<Places> next = {firsts.emplace_back(*left.begin())}; !next.empty();) {
        const Places placement = next.back();
        next.pop_back();
        if (left.erase(placement) != 0)
          std::ranges::copy(switches_of(placement), std::back_inserter(next));
      }
    }
    return firsts;
  }

  static std::vector<std::size_t> sizes_of(const std::vector<Places>& placements) {
    std::vector<std::size_t> counts;
    for (const Places& placement : placements) {
      counts.resize(std::max(counts.size(), placement.size() + 1));
      ++counts[placement.size()];
    }
    return counts;
  }

  Board board_;
  Places open_;
  std::vector<Places> placements_;
};

}  // namespace firenet
