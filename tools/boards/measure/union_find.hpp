#pragma once

#include <vector>

namespace firenet {

// Items, numbered from 0, in groups that can be joined.
class UnionFind {
 public:
  // A new item, in a group of its own.
  int add() { return parents_.emplace_back(static_cast<int>(parents_.size())); }

  void clear() { parents_.clear(); }

  // False if they were in one group already.
  bool join(int one, int other) {
    one = root_of(one);
    other = root_of(other);
    parents_[one] = other;
    return one != other;
  }

  // The item that stands for its group.
  int root_of(int item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }

 private:
  std::vector<int> parents_;
};

}  // namespace firenet
