// The baseline as a solver. Its shape is a constant, so it takes only the shapes of the suites.
#include <firenet/error.hpp>

#include "bench/peers/kuhn.hpp"
#include "bench/peers/peers.hpp"

namespace firenet::bench {
namespace {

// On x86 it gets the newer bit instructions where the processor has them, as the solvers do.
template <int Rows, int Cols>
#if defined(__x86_64__) && !defined(__clang__)
[[gnu::flatten, gnu::target_clones("arch=x86-64-v3", "default")]]
#endif
bool answer_if_shape(Shape shape, std::uint64_t first, const std::uint64_t* indices,
                     std::span<std::uint8_t> answers) {
  if (shape != Shape(Rows, Cols)) return false;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    answers[i] = static_cast<std::uint8_t>(
        Kuhn<Rows, Cols>::answer(indices != nullptr ? indices[i] : first + i));
  }
  return true;
}

void answer_layouts(Shape shape, std::uint64_t first, const std::uint64_t* indices,
                    std::span<std::uint8_t> answers) {
  const auto answer_if = [&](auto... candidates) {
    return (candidates(shape, first, indices, answers) || ...);
  };
  if (!answer_if(answer_if_shape<4, 4>, answer_if_shape<5, 5>, answer_if_shape<6, 6>,
                 answer_if_shape<7, 7>, answer_if_shape<8, 8>, answer_if_shape<5, 6>,
                 answer_if_shape<4, 16>)) {
    throw LimitError("the baseline is not compiled for " + to_string(shape));
  }
}

class Baseline final : public Solver {
 public:
  Baseline()
      : Solver("baseline", "Kuhn's augmenting paths on bit masks",
               {.cells = kMaxLayoutCells, .holes = false}) {}

 private:
  int answer(const Board& board) const override {
    std::uint8_t result = 0;
    answer_run(board.layout().value(), {&result, 1});
    return result;
  }

  void answer_run(const Layout& first, std::span<std::uint8_t> answers) const override {
    answer_layouts(first.shape(), first.index(), nullptr, answers);
  }

  void answer_each(Shape shape, std::span<const std::uint64_t> indices,
                   std::span<std::uint8_t> answers) const override {
    answer_layouts(shape, 0, indices.data(), answers);
  }
};

}  // namespace

const Solver& baseline_solver() {
  static const Baseline solver;
  return solver;
}

}  // namespace firenet::bench
