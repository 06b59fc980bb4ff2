#include "generate/generate.hpp"

#include <algorithm>

#include <fmt/format.h>

#include <firenet/error.hpp>
#include <firenet/registry.hpp>

#include "census/census.hpp"
#include "io/draw.hpp"
#include "io/numbers.hpp"
#include "support/in_order.hpp"
#include "support/layout_count.hpp"

namespace firenet {
namespace {

constexpr std::uint64_t kCellsInPiece = 1 << 18;

// Splits the candidates or the draws of each shape into pieces. Calls make(shape, selection, range)
// on them in parallel, with a null selection for a sample, and take(result) in order.
template <class Make, class Take>
void for_each_piece(const GenerateRequest& request, const Progress& progress, Make make,
                    Take take) {
  const auto size_of = [&](Shape shape) {
    return request.sample ? request.sample->size : count_candidates(shape, request.filters.walls);
  };
  double total = 0;
  // The largest shape comes last, and is the one to name in a refusal.
  for (auto shape = request.shapes.rbegin(); shape != request.shapes.rend(); ++shape) {
    total += static_cast<double>(size_of(*shape));
  }
  double done = 0;
  for (const Shape shape : request.shapes) {
    std::optional<Selection> selection;
    if (!request.sample) selection.emplace(shape, request.filters);
    const std::uint64_t size = size_of(shape);
    const std::uint64_t each = std::max<std::uint64_t>(1, kCellsInPiece / shape.cells());
    const double end = done + static_cast<double>(size);
    make_in_order((size + each - 1) / each, 0,
                  [&](std::uint64_t i) {
                    return make(shape, selection, Range{i * each, std::min(size, (i + 1) * each)});
                  },
                  [&](const auto& result) {
                    take(result);
                    progress(done = std::min(end, done + static_cast<double>(each)), total);
                    return true;
                  });
  }
}

// The filters do not ask for unique layouts.
mpz_class count_by_formula(Shape shape, const Filters& filters) {
  if (filters.walls > shape.cells()) return 0;
  if (filters.answer) {
    const Census census = take_census({shape}, {.by_walls = filters.walls.has_value()})[0];
    const std::vector<mpz_class>& counts = census.counts[filters.walls.value_or(0)];
    return *filters.answer < std::ssize(counts) ? counts[*filters.answer] : 0;
  }
  return count_layouts(shape, filters.walls);
}

// The fewest bytes that the boards can take. A symmetry class has at most eight layouts.
double least_bytes(const GenerateRequest& request) {
  double bytes = 0;
  for (auto shape = request.shapes.rbegin(); shape != request.shapes.rend(); ++shape) {
    if (!request.sample) count_candidates(*shape, request.filters.walls);  // For its refusal.
    const double boards = request.sample ? static_cast<double>(request.sample->size)
                                         : count_by_formula(*shape, request.filters).get_d();
    bytes += boards * (shape->cells() + shape->rows() + 2);
  }
  return request.filters.unique ? bytes / 8 : bytes;
}

struct Text {
  std::string boards;
  std::string answers;
};

}  // namespace

mpz_class count_boards(const GenerateRequest& request, const Progress& progress) {
  if (request.sample) return mpz_class(request.sample->size) * request.shapes.size();
  last_index(request.shapes.back());
  mpz_class count;
  if (!request.filters.unique) {
    for (const Shape shape : request.shapes) count += count_by_formula(shape, request.filters);
    return count;
  }
  for_each_piece(
      request, progress,
      [](Shape, const auto& selection, Range range) { return selection->select(range).size(); },
      [&](std::size_t selected) { count += selected; });
  return count;
}

void write_boards(const GenerateRequest& request, OutputFile& boards, OutputFile* expected,
                  const Progress& progress) {
  if (const auto free = static_cast<double>(boards.free_space()); !boards.is_direct()) {
    if (const double bytes = least_bytes(request); bytes > free) {
      throw LimitError(fmt::format("these boards would take {}, and the disk has {} free",
                                   format_bytes(bytes), format_bytes(free)));
    }
  }
  const auto make = [&](Shape shape, const std::optional<Selection>& selection, Range range) {
    Text text;
    const auto add = [&](const Board& board) {
      text.boards += to_input(board);
      if (expected != nullptr)
        text.answers += std::to_string(default_solver(board).solve(board)) + '\n';
    };
    if (selection) {
      for (const std::uint64_t index : selection->select(range)) add(Board(Layout(shape, index)));
    }
    for (std::uint64_t i = range.begin; request.sample && i < range.end; ++i) {
      add(random_board(shape, request.density, request.sample->seed, i));
    }
    return text;
  };
  for_each_piece(request, progress, make, [&](const Text& text) {
    boards.write(text.boards);
    if (expected != nullptr) expected->write(text.answers);
  });
  boards.write("0\n");
}

}  // namespace firenet
