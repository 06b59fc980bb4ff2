#pragma once

#include "profile_dp/profile.hpp"

namespace firenet {

// Visits the smallest sets with which the high rows reach their best, in order, from `set` down.
// No other is needed: a set that falls short has a column that gains the high rows one blockhouse,
// as one augmenting path ends there, and that column costs the low rows one at most.
template <int Width, class Visit>
void for_each_needed_set(const Profile<Width>& high, int set, int droppable, Visit& visit) {
  int spare = 0;
  for (int rest = set; rest != 0; rest &= rest - 1) {
    const int bit = rest & -rest;
    spare |= high[set ^ bit] == high.best() ? bit : 0;
  }
  if (spare == 0) return visit(set);
  for (int rest = spare & droppable; rest != 0;) {
    const int bit = rest & -rest;
    rest ^= bit;
    for_each_needed_set(high, set ^ bit, rest, visit);
  }
}

}  // namespace firenet
