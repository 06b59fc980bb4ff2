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
        groups([&](Place a, Place b) { return sees(a, b) && a.first == b.first; });
    const std::size_t cols =
        groups([&](Place a, Place b) { return sees(a, b) && a.second == b.second; });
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
            {"open", text({open_.size()})},
            {"walls", std::to_string(std::ranges::count(board_.cells(), Cell::wall))},
            {"holes", std::to_string(std::ranges::count(board_.cells(), Cell::hole))},
            {"row-segments", text({rows})},
            {"column-segments", text({cols})},
            {"components", text({groups([&](Place a, Place b) { return sees(a, b); })})},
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
  std::size_t groups(Joins joins) const {
    std::size_t count = 0;
    for (Places left = open_; !left.empty(); ++count) {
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

  std::vector<Places> switches_of(const Places& placement) const {
    std::vector<Places> all;
    for (const Place& a : placement) {
      for (const Place& b : placement) {
        if (a >= b || !all_between(a, b, [](Cell cell) { return cell == Cell::open; })) continue;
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
