#include "commands/table/values.hpp"

#include <climits>

#include "base/system/threads.hpp"
#include "base/text/numbers.hpp"
#include "base/text/printable.hpp"
#include "boards/formats/draw.hpp"
#include "boards/space/random.hpp"
#include "commands/prove/prove.hpp"

namespace firenet {
namespace {

// A build has no checkpoint.
constexpr std::uint64_t kMostMeasuredBoards = std::uint64_t{1} << 40;
constexpr double kMostBuildSeconds = 24 * 3600;
constexpr double kSecondsWorthANote = 600;
constexpr double kSecondsToStoreAValue = 40e-9;  // And to look it up again.

// INT_MIN is left for exported C to refuse a board with.
template <class Number>
bool fits_a_table(const Number& number) {
  return number >= -INT_MAX && number <= INT_MAX;
}

std::vector<int> table_values(const Measure& measure, const Batch& batch) {
  std::vector<int> values(batch.size());
  const auto narrow = [&]<class Item>(const std::vector<Item>& items) {
    for (std::size_t i = 0; i < items.size(); ++i) {
      if constexpr (std::is_same_v<Item, Value>) {
        const mpz_class number = items[i].number();
        values[i] = fits_a_table(number) ? static_cast<int>(number.get_si()) : INT_MIN;
      } else {
        values[i] = fits_a_table<std::int64_t>(items[i]) ? static_cast<int>(items[i]) : INT_MIN;
      }
      if (values[i] != INT_MIN) continue;
      throw limit_error("{} is {} for {}, and a table holds values from -{} to {}", measure.name,
                        to_string(Value(items[i])), on_one_line(batch.board(i)),
                        with_commas(INT_MAX), with_commas(INT_MAX));
    }
  };
  std::visit(narrow, measure.of(batch));
  return values;
}

// Their automaton reads the rows, so it takes a wide shape only on its side.
Message quick_way_for_guards(Shape shape, Radix radix) {
  const Shape turned(shape.cols(), shape.rows());
  if (can_prove_guards(shape, radix)) return message("; with <compact> it takes far less");
  if (!can_prove_guards(turned, radix)) return "";
  return message(
      "; a table of {} with <compact> takes far less, and serves for the transposed boards",
      to_string(turned));
}

}  // namespace

void for_all_values(const TableContents& contents, const Measure& measure, const std::string& stage,
                    const Context& context, const std::function<void(const ValueRun&)>& take,
                    const std::function<std::vector<int>(const Batch&)>& look_up) {
  const std::uint64_t boards = contents.last_index() + 1;
  // Even a small table has enough runs to share among the threads.
  const std::uint64_t each =
      contents.radix.block_within(std::clamp<std::uint64_t>(boards / 256, 1, 1 << 13));
  context.progress.start({stage, plural(contents.noun()), boards});
  const auto make = [&](std::uint64_t run) {
    context.progress.check();
    Batch batch;
    batch.reset({contents.shape, contents.radix.with_holes(), true},
                {run * each, (run + 1) * each});
    return ValueRun{run * each, table_values(measure, batch),
                    look_up ? look_up(batch) : std::vector<int>()};
  };
  make_in_order(boards / each, context.threads, make, [&](const ValueRun& run) {
    take(run);
    context.progress.advance(run.first + each);
    return true;
  });
}

TableContents try_measure(Shape shape, Radix radix, const Measure& measure,
                          const Context& context) {
  if (measure.kind == Measure::Kind::polynomial)
    throw input_error("a table holds one number for each board, and {} is a polynomial",
                      measure.name);
  // Its table, and the functions of its exports, would pass for those of the built-in one.
  if (measure.fingerprint && is_reserved_measure(measure.name))
    throw input_error("{} is the name of a built-in measure; rename yours", measure.name);
  TableContents contents{shape, radix, printable(measure.name)};
  if (const auto& own = measure.fingerprint)
    contents.fingerprint = own->sources.empty() ? own->build : own->sources;
  const std::string all =
      fmt::format("all {}^{} {}", radix.base(), shape.cells(), plural(contents.noun()));
  const std::uint64_t last = contents.last_index();
  const Message advice = measure.is_builtin("guards") ? quick_way_for_guards(shape, radix) : "";
  if (last >= kMostMeasuredBoards) {
    throw limit_error("a table of {} must measure {} of {}, and the limit is 2^40{}", measure.name,
                      all, to_string(shape), advice);
  }
  measure.require(shape, shape.cells(), radix.with_holes(), "");

  // The first boards pay for warming up, so only the last batch is timed.
  ValueRange range;
  double seconds = 0;
  std::uint64_t size = 1;
  while (size < 4 || (size < std::min<std::uint64_t>(last, 4096) && seconds < 0.1)) {
    context.progress.check();
    Batch batch;
    batch.reset({shape, radix.with_holes()}, {0, size *= 2});
    for (std::size_t i = 0; i < size; ++i)
      batch.set(i, radix.cells_of(random_word(size, i) % (last + 1)));
    const Stopwatch watch;
    range.add(table_values(measure, batch));
    seconds = watch.seconds();
  }
  contents.least = range.least;
  contents.most = range.most;
  const int cores = std::min(thread_count(context.threads), thread_count(0));
  seconds = (2 * seconds / static_cast<double>(size) + kSecondsToStoreAValue) *
            static_cast<double>(last) / cores;
  const Message cost = message("measuring {} twice, to build and to check, takes about {} on {}",
                               all, format_seconds(seconds), counted(cores, "core"));
  if (seconds > kMostBuildSeconds) throw limit_error("{}, and the limit is a day{}", cost, advice);
  if (seconds > kSecondsWorthANote) context.remarks(note("{}{}", cost, advice));
  return contents;
}

}  // namespace firenet
