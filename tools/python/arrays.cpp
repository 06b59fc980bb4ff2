#include <algorithm>
#include <cstring>

#include <climits>
#include <tbb/parallel_for.h>

#include <firenet/error.hpp>
#include <firenet/registry.hpp>

#include "base/system/threads.hpp"
#include "core/cost.hpp"
#include "python/module.hpp"

namespace firenet::python {
namespace {

Shape shape_of(const Cells& cells) {
  const auto side = [&](int from_end) {
    return static_cast<int>(std::min<py::ssize_t>(cells.shape(cells.ndim() - from_end), INT_MAX));
  };
  return {side(2), side(1)};
}

// Throws InputError for a byte that is no Cell.
std::span<const Cell> as_cells(std::span<const std::uint8_t> bytes) {
  std::uint8_t largest = 0;
  for (const std::uint8_t byte : bytes) largest = std::max(largest, byte);
  if (largest > 2)
    throw input_error("a cell is 0 if open, 1 for a wall or 2 for a hole, and not {}", largest);
  return {reinterpret_cast<const Cell*>(bytes.data()), bytes.size()};
}

// How many the default solvers are given at once. Up to 64 boards fill the lanes of `matching`.
std::size_t cells_for_fast_solvers(Shape shape) {
  return std::max(1 << 17, suits_lines(shape) ? 64 * shape.cells() : 0);
}

// Calls visit(batch, place of its first board) for all boards, in parallel and without the GIL.
void visit_batches(const Cells& boards, std::size_t cells_at_once, const Context& context,
                   const std::function<void(const Batch&, std::size_t)>& visit) {
  const Shape shape = shape_of(boards);
  const std::size_t cells = shape.cells();
  const std::size_t size = boards.shape(0);
  const std::span bytes(boards.data(), size * cells);
  const std::size_t each = std::max<std::size_t>(1, cells_at_once / cells);
  const auto visit_one = [&](std::size_t i) {
    context.progress.check();
    const std::size_t count = std::min(each, size - i * each);
    const std::span<const Cell> some = as_cells(bytes.subspan(i * each * cells, count * cells));
    Batch batch;
    batch.reset(
        {shape, std::memchr(some.data(), static_cast<int>(Cell::hole), some.size()) != nullptr},
        {0, count});
    for (std::size_t k = 0; k < count; ++k) batch.set(k, some.subspan(k * cells, cells));
    visit(batch, i * each);
  };
  const py::gil_scoped_release unlocked;
  if (size <= each) return visit_one(0);
  with_threads(context.threads,
               [&] { tbb::parallel_for(std::size_t{0}, (size + each - 1) / each, visit_one); });
}

Cells new_batch(std::size_t size, Shape shape) {
  return Cells(
      {static_cast<py::ssize_t>(size), py::ssize_t{shape.rows()}, py::ssize_t{shape.cols()}});
}

void copy_cells(const Board& board, std::uint8_t* to) {
  std::memcpy(to, board.cells().data(), board.cells().size());
}

}  // namespace

Board to_board(const Cells& cells) {
  const std::span<const Cell> all = as_cells(std::span(cells.data(), cells.size()));
  return {shape_of(cells), {all.begin(), all.end()}};
}

void append_boards(const Cells& batch, std::vector<Board>& boards) {
  const Shape shape = shape_of(batch);
  for (auto left = as_cells(std::span(batch.data(), batch.size())); !left.empty();
       left = left.subspan(shape.cells()))
    boards.emplace_back(shape, std::vector(left.begin(), left.begin() + shape.cells()));
}

Cells to_array(const Board& board) {
  Cells array({py::ssize_t{board.rows()}, py::ssize_t{board.cols()}});
  copy_cells(board, array.mutable_data());
  return array;
}

Cells to_array(std::span<const Board> boards) {
  Cells array = new_batch(boards.size(), boards[0].shape());
  for (std::size_t i = 0; i < boards.size(); ++i) copy_cells(boards[i], array.mutable_data(i));
  return array;
}

Cells to_array(const Batch& batch) {
  Cells array = new_batch(batch.size(), batch.shape());
  Board spare(batch.shape());
  for (std::size_t i = 0; i < batch.size(); ++i)
    copy_cells(batch.board(i, spare), array.mutable_data(i));
  return array;
}

// In hexadecimal, since Python refuses long decimal numbers.
py::list to_integers(const std::vector<mpz_class>& numbers) {
  py::list integers;
  for (const mpz_class& number : numbers)
    integers.append(py::reinterpret_steal<py::int_>(
        PyLong_FromString(number.get_str(16).c_str(), nullptr, 16)));
  return integers;
}

Values to_values(const py::list& integers) {
  std::vector<Value> values;
  for (const py::handle integer : integers) {
    int overflows = 0;
    values.emplace_back(PyLong_AsLongLongAndOverflow(integer.ptr(), &overflows));
    if (overflows != 0)
      values.back() = Value({mpz_class(py::str("{:x}").format(integer).cast<std::string>(), 16)});
  }
  return values;
}

py::object to_python(const Value& value, const Measure& measure) {
  const py::list integers = to_integers(value.numbers());
  return measure.kind == Measure::Kind::polynomial ? py::object(integers) : py::object(integers[0]);
}

// Given only a length, pybind11 before 2.12 takes the stride from a field that NumPy 2 has moved.
// Given a shape, it takes the stride from the type.
py::array_t<std::int64_t> new_numbers(py::ssize_t count) {
  return py::array_t<std::int64_t>(std::vector{count});
}

namespace {

// An item is read as `Stored`, since True may be any byte but 0.
template <class Item, class Stored = Item>
int solve_if_array_of(const py::handle& board) {
  constexpr py::ssize_t kMostCells = 4096;  // It keeps the GIL, and cannot be stopped.
  if (!py::array_t<Item, py::array::c_style>::check_(board)) return -1;
  const auto array = py::reinterpret_borrow<py::array>(board);
  if (array.ndim() != 2 || array.size() == 0 || array.size() > kMostCells) return -1;
  std::vector<Cell> cells(array.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    Stored stored{};  // The array need not be aligned.
    std::memcpy(&stored, static_cast<const char*>(array.data()) + i * sizeof stored, sizeof stored);
    const auto item = static_cast<std::uint64_t>(static_cast<Item>(stored));
    if (item > 2) return -1;
    cells[i] = static_cast<Cell>(item);
  }
  const Board one(Shape(static_cast<int>(array.shape(0)), static_cast<int>(array.shape(1))),
                  std::move(cells));
  return default_solver(one).solve(one);
}

}  // namespace

int solve_one(const py::handle& board) {
  for (const auto solve :
       {solve_if_array_of<std::uint8_t>, solve_if_array_of<std::int64_t>,
        solve_if_array_of<bool, std::uint8_t>, solve_if_array_of<std::int32_t>}) {
    if (const int answer = solve(board); answer >= 0) return answer;
  }
  return -1;
}

py::array_t<std::int64_t> solve_all(const Cells& boards, const Solver* solver,
                                    const Context& context) {
  py::array_t<std::int64_t> answers = new_numbers(boards.shape(0));
  std::int64_t* first = answers.mutable_data();
  const std::uint64_t in_all = boards.shape(0);
  const bool is_fast = solver == nullptr || solver == &find_solver("matching");
  visit_batches(boards, is_fast ? cells_for_fast_solvers(shape_of(boards)) : 1 << 13, context,
                [&](const Batch& batch, std::size_t at) {
                  std::vector<int> some(batch.size());
                  if (solver != nullptr) batch.solve(*solver, some);
                  if (solver == nullptr) answer_batch(batch, std::span(some), in_all);
                  std::ranges::copy(some, first + at);
                });
  return answers;
}

py::object measure_all(const Cells& boards, const Measure& measure, const Context& context) {
  const bool is_plain = measure.kind == Measure::Kind::number;
  py::array_t<std::int64_t> numbers = new_numbers(is_plain ? boards.shape(0) : 0);
  std::int64_t* first = numbers.mutable_data();
  std::vector<Value> others(is_plain ? 0 : boards.shape(0));
  // A measure with limits is one that can be slow on a wide board.
  const bool is_slow =
      (measure.kind == Measure::Kind::polynomial && shape_of(boards).cells() > 20) ||
      (measure.limits.narrow_side < kMaxSide && shape_of(boards).narrow_side() > 8);
  if (!is_slow) measure.require(shape_of(boards), shape_of(boards).cells(), false, "");
  std::size_t cells_at_once = is_slow ? 1 : 1 << 13;
  if (measure.is_builtin("answer")) cells_at_once = cells_for_fast_solvers(shape_of(boards));
  visit_batches(boards, cells_at_once, context, [&](const Batch& batch, std::size_t at) {
    if (is_slow) measure.require(batch.board(0));
    const Values values = measure.of(batch);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      if (!is_plain) {
        others[at + i] = value_at(values, i);
      } else {
        first[at + i] = std::holds_alternative<Bytes>(values) ? std::get<Bytes>(values)[i]
                                                              : std::get<Numbers>(values)[i];
      }
    }
  });
  if (is_plain) return numbers;
  py::list lists;
  for (const Value& value : others) {
    context.progress.check();
    lists.append(to_python(value, measure));
  }
  return lists;
}

}  // namespace firenet::python
