// Counts the largest placements, and the complete ones. A state is the set of columns whose current
// segment has a blockhouse. Counts are machine words, and a board whose count overflows is counted
// again with long numbers.
#include "boards/measure/algorithms.hpp"
#include "boards/measure/line_scan.hpp"

namespace firenet {
namespace {

// A sum that has reached this stays there, and so does any sum that it is added to.
constexpr std::uint64_t kOverflow = INT64_MAX;

void add_to(std::uint64_t& sum, std::uint64_t more) { sum = std::min(sum + more, kOverflow); }
void add_to(mpz_class& sum, const mpz_class& more) { sum += more; }

template <class Count>
struct BestRule : TakenColumns {
  // Of the placements that lead to a state, only the largest can grow into a largest one.
  struct Total {
    int size = 0;
    Count count = 0;

    static Total start() { return {0, 1}; }
    bool is_empty() const { return count == 0; }
    void add(const Total& other) {
      if (other.size == size) add_to(count, other.count);
      if (other.size > size) *this = other;
    }
  };

  explicit BestRule(int columns) : TakenColumns{columns} {}

  template <class Reach>
  static void extend(std::uint32_t taken, const Total& total, LineSegment segment, Reach reach) {
    reach(taken, total);
    const Total larger{total.size + 1, total.count};
    for (std::uint32_t left = segment.open & ~taken; left != 0; left &= left - 1)
      reach(taken | (left & -left), larger);
  }
};

template <class Count>
struct CompleteRule : TakenColumns {
  struct Total {
    Count count = 0;

    static Total start() { return {1}; }
    bool is_empty() const { return count == 0; }
    void add(const Total& other) { add_to(count, other.count); }
  };

  explicit CompleteRule(int columns) : TakenColumns{columns} {}

  static std::optional<std::uint32_t> after_walls(std::uint32_t taken, std::uint32_t walls,
                                                  std::uint32_t with_open) {
    if ((walls & with_open & ~taken) != 0) return std::nullopt;
    return taken & ~walls;
  }

  template <class Reach>
  static void extend(std::uint32_t taken, const Total& total, LineSegment segment, Reach reach) {
    for (std::uint32_t left = segment.open & ~taken; left != 0; left &= left - 1)
      reach(taken | (left & -left), total);
  }
};

template <template <class> class Rule>
Values count_by(const Batch& batch) {
  Numbers counts(batch.size());
  LineScan<Rule<std::uint64_t>> in_words(batch);
  for (std::size_t i = 0; i < counts.size(); ++i)
    counts[i] = static_cast<std::int64_t>(in_words.total_of(i).count);
  if (std::ranges::count(counts, INT64_MAX) == 0) return counts;

  std::vector<Value> values;
  LineScan<Rule<mpz_class>> in_full(batch);
  for (std::size_t i = 0; i < counts.size(); ++i)
    values.push_back(counts[i] < INT64_MAX ? Value(counts[i]) : Value({in_full.total_of(i).count}));
  return values;
}

}  // namespace

Values count_best_placements(const Batch& batch) { return count_by<BestRule>(batch); }

Values count_complete_placements(const Batch& batch) { return count_by<CompleteRule>(batch); }

}  // namespace firenet
