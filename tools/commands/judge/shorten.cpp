#include "commands/judge/shorten.hpp"

#include <algorithm>

namespace firenet {
namespace {

// When it is the number of boards that matters, none can go, and trying each would take a run.
constexpr int kMostFutileRuns = 24;

// Bisects for the shortest length that fails, given that `length` does.
template <class Fails>
std::size_t shortest(std::size_t length, Fails fails_at) {
  for (std::size_t passing = 0; passing + 1 < length;) {
    const std::size_t middle = (passing + length) / 2;
    if (fails_at(middle)) {
      length = middle;
    } else {
      passing = middle;
    }
  }
  return length;
}

}  // namespace

void shorten(std::vector<Case> cases, const std::function<bool(std::span<const Case>)>& fails) {
  std::span<const Case> part = cases;
  part = part.first(shortest(part.size(), [&](std::size_t n) { return fails(part.first(n)); }));
  part = part.last(shortest(part.size(), [&](std::size_t n) { return fails(part.last(n)); }));
  cases = std::vector(part.begin(), part.end());

  // Both ends are needed now. Between them, drop ever smaller stretches (Zeller's delta debugging).
  int futile = 0;
  for (auto stretch = std::ssize(cases) - 2; stretch > 0;
       stretch = stretch > 1 ? (stretch + 1) / 2 : 0) {
    for (std::ptrdiff_t at = 1; at + 1 < std::ssize(cases) && futile < kMostFutileRuns;) {
      std::vector<Case> fewer = cases;
      fewer.erase(fewer.begin() + at,
                  fewer.begin() + std::min(at + stretch, std::ssize(cases) - 1));
      if (fails(fewer)) {
        cases = std::move(fewer);
        futile = 0;
      } else {
        at += stretch;
        ++futile;
      }
    }
  }
}

}  // namespace firenet
