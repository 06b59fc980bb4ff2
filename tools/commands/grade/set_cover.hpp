#pragma once

#include <vector>

#include <gmpxx.h>

namespace firenet {

struct Cover {
  std::vector<std::size_t> chosen;
  bool is_smallest;  // False if the search ran out of steps first.
};

// The fewest sets whose union holds `wanted`, where bit i is element i. Such a union exists. Among
// equal sets, the first is taken.
Cover smallest_cover(const std::vector<mpz_class>& sets, const mpz_class& wanted);

}  // namespace firenet
