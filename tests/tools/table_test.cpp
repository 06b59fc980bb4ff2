#include <cstring>
#include <numeric>

#include <climits>
#include <xxhash.h>

#include <firenet/formats.hpp>
#include <firenet/table.hpp>

#include "helpers.hpp"
#include "space/random.hpp"
#include "table/build.hpp"
#include "table/compress.hpp"
#include "table/format.hpp"
#include "table/table_file.hpp"
#include "table/write.hpp"

namespace firenet {
namespace {

std::string built(const TableRequest& request) {
  const TemporaryFile file;
  build_table(request, file.path(), no_remarks, no_progress);
  return read_bytes(file.path());
}

// With right checksums, and no check of the values.
std::string unchecked(const CompactTable& table, const TableHeader& header) {
  const TemporaryFile file;
  OutputFile output(file.path());
  write_table(
      output, header, [&](std::uint64_t block) { return table.block(header, block); }, 1,
      no_progress);
  output.commit();
  return read_bytes(file.path());
}

std::string unchecked(const TableContents& answers, const std::vector<Transition>& transitions) {
  const CompactTable table(answers, transitions);
  return unchecked(table, answers.radix.with_holes()
                              ? table.header
                              : TableHeader{answers, true, transitions.size(), 32, 8});
}

Measure own_measure(const std::function<std::int64_t(std::uint64_t)>& of_index, Radix radix) {
  const auto of = [=](const Batch& batch) {
    Numbers values;
    for (std::size_t i = 0; i < batch.size(); ++i)
      values.push_back(of_index(radix.index_of(batch.bits(i, 0, batch.shape().cells()))));
    return values;
  };
  return {.name = "mine", .help = "", .of = of, .fingerprint = {{"1"}}};
}

template <class Expected>
std::string refusal_of(const std::string& bytes) {
  const TemporaryFile file;
  file.write(bytes);
  return error_of<Expected>([&] { const Table table(file.path()); });
}

std::string with_header_byte(std::string bytes, std::size_t offset, char value) {
  bytes[offset] = value;
  const std::uint64_t checksum = XXH3_64bits(bytes.data(), 56);
  std::memcpy(&bytes[56], &checksum, sizeof checksum);
  return bytes;
}

}  // namespace

TEST(Table, BytesDependOnNeitherSolverNorThreads) {
  const std::string expected = built({Shape(3, 4)});
  for (const Solver* solver : exact_solvers())
    EXPECT_EQ(built({.shape = Shape(3, 4), .solver = solver}), expected);
  EXPECT_TRUE(built({.shape = Shape(4, 5), .threads = 1}) ==
              built({.shape = Shape(4, 5), .solver = &find_solver("bitsliced"), .threads = 7}));
  const auto guards = [](int threads) {
    return built({.shape = Shape(3, 4),
                  .compact = true,
                  .measure = &find_measure("guards"),
                  .threads = threads});
  };
  EXPECT_TRUE(guards(1) == guards(5));
}

TEST(Table, OpensVersionOneFilesAndStillWritesThem) {
  for (const char* name : {"flat-3x3.bin", "compact-3x4.bin"}) {
    const std::string path = std::string(FIRENET_DATA "/v1/") + name;
    const Table table(path);
    EXPECT_TRUE(sweep(table.shape(), {&table, &find_solver("naive")}).ok()) << name;
    EXPECT_TRUE(built({table.shape(), table.is_compact()}) == read_bytes(path)) << name;
  }
}

TEST(Table, OpensVersionTwoFiles) {
  for (const char* name : {"flat-2x3-holes.bin", "compact-2x3-holes.bin", "flat-2x3-guards.bin",
                           "compact-2x3-holes-guards.bin"}) {
    const Table table(std::string(FIRENET_DATA "/tables-v2/") + name);
    EXPECT_EQ(table.has_holes(), mentions(name, "holes")) << name;
    EXPECT_EQ(table.measure(), mentions(name, "guards") ? "guards" : "answer");
    EXPECT_EQ(table.lookup(read_board("X.X/...")), mentions(name, "guards") ? 1 : 2) << name;
    EXPECT_TRUE(table.measure() == "answer"
                    ? check_answers(table, 0, no_progress).ok()
                    : check_values(table, measure_of(table, {}), 0, no_progress).ok())
        << name;
  }
}

TEST(Table, HoldsAnyValuesInTheFewestBits) {
  struct Case {
    std::int64_t least;
    std::uint64_t values;
    int bits;
  };
  Dice dice(1);
  for (const auto& [least, values, bits] : {Case{7, 1, 1},
                                            {0, 2, 1},
                                            {-2, 4, 2},
                                            {100, 5, 4},
                                            {0, 256, 8},
                                            {-9, 257, 16},
                                            {-INT_MAX, UINT32_MAX, 32}}) {
    for (int kind = 0; kind < 4; ++kind) {
      const Radix radix(kind / 2 == 1);
      const Shape shape(dice.between(1, 3), dice.between(1, 3));
      const auto of_index = [low = least, count = values](std::uint64_t index) {
        return low + static_cast<std::int64_t>(index < 2 ? index * (count - 1)
                                                         : random_word(1, index) % count);
      };
      const Measure measure = own_measure(of_index, radix);
      const TemporaryFile file;
      file.write(built({shape, kind % 2 == 1, radix.with_holes(), &measure}));
      const Table table(file.path());
      EXPECT_TRUE(table.is_compact() || file_of(table).header().entry_bits == bits) << values;
      std::vector<std::uint64_t> indices(radix.last_index(shape) + 1);
      std::iota(indices.begin(), indices.end(), 0);
      std::vector<int> found(indices.size());
      table.lookup(indices, found);
      for (const std::uint64_t index : indices)
        ASSERT_EQ(found[index], of_index(index)) << to_string(shape) << " at " << index;
      ++indices.back();
      EXPECT_THROW(table.lookup(indices, found), InputError);
    }
  }
}

TEST(Table, RefusesAValueThatDoesNotFit) {
  for (const std::int64_t value : {std::int64_t{INT_MIN}, std::int64_t{INT_MAX} + 1}) {
    const Measure measure =
        own_measure([=](std::uint64_t index) { return index == 5 ? value : 0; }, kLayouts);
    EXPECT_TRUE(
        mentions(error_of<LimitError>([&] { built({Shape(1, 3), false, false, &measure}); }),
                 std::to_string(value) + " for X.X"));
  }
}

TEST(Table, StoresPartsThatDifferByAConstantOnce) {
  const TemporaryFile file;
  file.write(built({Shape(4, 4), true, false, &find_measure("walls")}));
  EXPECT_EQ(file_of(Table(file.path())).header().states(), 4);
}

TEST(Table, WithHolesIsASolverOfEveryFormOfBoards) {
  for (const Shape shape : {Shape(1, 1), Shape(2, 2), Shape(2, 5), Shape(4, 3)}) {
    for (const bool compact : {false, true}) {
      const TemporaryFile file;
      file.write(built({shape, compact, true}));
      const Table table(file.path());
      for (const Selection& boards : {Selection{},
                                      {.with_holes = true},
                                      {.sample = Sample{500}},
                                      {.with_holes = true, .sample = Sample{500}}})
        EXPECT_TRUE(sweep(Space(shape, boards), {&table, &find_solver("matching")}).ok())
            << to_string(shape);
    }
  }
}

TEST(Table, OfAnotherMeasureIsNoSolver) {
  const Table table(FIRENET_DATA "/tables-v2/compact-2x3-holes-guards.bin");
  EXPECT_TRUE(mentions(error_of<InputError>([&] { table.solve(Board(table.shape())); }),
                       "holds the measure guards"));
  for (const Selection& boards : {Selection{}, {.with_holes = true}, {.sample = Sample{5}}})
    EXPECT_THROW(sweep(Space(table.shape(), boards), {&table, &find_solver("matching")}),
                 InputError);
}

TEST(Table, CheckSeesAWrongValueBehindRightChecksums) {
  const Measure& guards = find_measure("guards");
  CompactTable table = compress({Shape(3, 3), kLayouts, "guards"}, guards, 0, no_progress);
  table.steps[table.steps.size() / 2].gain ^= 1;
  for (const TableHeader& header : {table.header, flat_header(table.header)}) {
    const TemporaryFile file;
    file.write(unchecked(table, header));
    const ValueCheck check = check_values(Table(file.path()), guards, 0, no_progress);
    ASSERT_FALSE(check.ok());
    EXPECT_EQ(Value(check.first->expected), guards.of_board(check.first->board));
  }
}

TEST(Table, CheckSeesAWrongRangeOfValues) {
  CompactTable table =
      compress({Shape(2, 2), kLayouts, "walls"}, find_measure("walls"), 0, no_progress);
  --table.header.most;
  const TemporaryFile file;
  file.write(unchecked(table, table.header));
  EXPECT_THROW(check_values(Table(file.path()), find_measure("walls"), 0, no_progress),
               DamageError);
}

TEST(Table, RefusesAStateThatIsRightInItsLowBitsOnly) {
  const TableHeader header{{Shape(1, 1), kLayouts, "holes", std::nullopt, 0, 0}, true, 16, 64, 0};
  const std::vector<std::uint64_t> entries(header.entries, std::uint64_t{1} << 50);
  const TemporaryFile file;
  OutputFile output(file.path());
  write_table(
      output, header, [&](std::uint64_t) { return pack_entries<std::uint64_t>(entries, 64); }, 1,
      no_progress);
  output.commit();
  EXPECT_TRUE(mentions(refusal_of<DamageError>(read_bytes(file.path())), "impossible transition"));
}

TEST(Table, RefusesAMeasureThatChangesItsMind) {
  std::atomic<int> calls = 0;
  const Measure measure = own_measure([&](std::uint64_t) { return ++calls; }, kLayouts);
  EXPECT_THROW(built({Shape(2, 2), true, false, &measure}), CheckError);
}

TEST(Table, AnswersRunsThatStartAndEndWithinAByte) {
  const Table table(FIRENET_DATA "/v1/flat-3x3.bin");
  for (const std::uint64_t first : {0, 1, 506, 507}) {
    for (std::size_t length = 1; length <= 5; ++length) {
      std::vector<std::uint8_t> found(length);
      std::vector<std::uint8_t> expected(length);
      table.solve_run(Layout(table.shape(), first), found);
      find_solver("naive").solve_run(Layout(table.shape(), first), expected);
      EXPECT_EQ(found, expected);
    }
  }
  EXPECT_THROW(table.solve(Board(Shape(3, 4))), LimitError);
}

TEST(Table, NoticesAFlipOfAnyByteAndACutAtAnyLength) {
  const Measure* guards = &find_measure("guards");
  for (const TableRequest& request : {TableRequest{Shape(3, 3)},
                                      {Shape(3, 3), true},
                                      {Shape(2, 2), true, true},
                                      {Shape(2, 2), false, true, guards},
                                      {Shape(2, 3), true, false, guards}}) {
    const std::string whole = built(request);
    for (std::size_t i = 0; i < whole.size(); ++i) {
      std::string flipped = whole;
      flipped[i] = static_cast<char>(flipped[i] ^ (1 << (i % 8)));
      ASSERT_TRUE(mentions(refusal_of<DamageError>(flipped), "damaged")) << "byte " << i;
      ASSERT_TRUE(mentions(refusal_of<DamageError>(whole.substr(0, i)), "truncated"))
          << i << " bytes";
    }
    EXPECT_TRUE(mentions(refusal_of<DamageError>(whole + '\0'), "damaged"));
  }
}

TEST(Table, TellsForeignNewerAndImpossibleFilesApart) {
  const std::string whole = built({Shape(2, 2), true});
  EXPECT_TRUE(mentions(refusal_of<InputError>(std::string(200, 'x')), "no firenet table"));
  EXPECT_TRUE(mentions(refusal_of<InputError>("4\n"), "no firenet table"));
  EXPECT_TRUE(mentions(refusal_of<InputError>(with_header_byte(whole, 8, 3)), "version 3"));
  for (const std::size_t offset : {12, 16, 23, 24, 28, 32, 39, 40}) {
    EXPECT_TRUE(mentions(refusal_of<DamageError>(with_header_byte(whole, offset, 99)), "no table"))
        << offset;
  }
}

TEST(Table, RefusesTransitionsThatLeadNowhere) {
  for (const Transition bad : {5U << 8, 2U}) {
    std::vector<Transition> transitions = build_transitions(2);
    transitions.back() = bad;
    const std::string bytes = unchecked({Shape(2, 2)}, transitions);
    EXPECT_TRUE(mentions(refusal_of<DamageError>(bytes), "impossible transition"));
  }
}

TEST(Table, CheckSeesWrongAnswersBehindRightChecksums) {
  std::vector<Transition> transitions = build_transitions(3);
  transitions[0] ^= 1;
  const TemporaryFile file;
  file.write(unchecked({Shape(3, 3)}, transitions));
  const AnswerCheck check = check_answers(Table(file.path()), 0, no_progress);
  EXPECT_EQ(check.job.spaces[0].solvers[0].counterexamples.at(0).board, Board(Shape(3, 3)));
  EXPECT_FALSE(check.ok());
}

TEST(Table, TheProofSeesAWrongEntryThatTheSampleMisses) {
  for (const TableContents& answers : {TableContents{Shape(6, 6)}, {Shape(6, 6), kWithHoles}}) {
    std::vector<Transition> transitions = build_transitions(answers.shape.cols(), answers.radix);
    Transition& rare =
        transitions[transitions.size() - answers.radix.fillings(answers.shape.cols())];
    rare = gain(rare) == 0 ? rare + 1 : rare - 1;
    const TemporaryFile file;
    file.write(unchecked(answers, transitions));
    const AnswerCheck check = check_answers(Table(file.path()), 0, no_progress);
    EXPECT_TRUE(check.job.ok());
    EXPECT_FALSE(check.ok());
  }
}

TEST(Table, AWrongBuildLeavesTheOldFile) {
  const TemporaryFile file;
  file.write("old");
  EXPECT_THROW(build_table({.shape = Shape(3, 3), .solver = &find_solver("greedy")}, file.path(),
                           no_remarks, no_progress),
               CheckError);
  EXPECT_EQ(read_bytes(file.path()), "old");
}

// The file is sparse, so only one block has its right bytes. Its shape needs eight bits an entry.
TEST(Table, ALargeFileIsCheckedBlockByBlock) {
  const TableHeader header = flat_header({Shape(1, 31)});
  const std::string start = encode_header(header);
  std::vector<std::uint8_t> block(kBlockBytes);
  find_solver("automaton").solve_run(Layout(header.shape, 0), block);
  std::vector<std::uint64_t> checksums(header.blocks());
  checksums[0] = block_checksum(bytes_in<std::uint8_t>(block), start, 0);
  checksums.push_back(block_checksum(bytes_in<std::uint64_t>(checksums), start, header.blocks()));
  const TemporaryFile file;
  std::ofstream stream(file.path(), std::ios::binary);
  stream << start << bytes_in<std::uint8_t>(block);
  stream.seekp(static_cast<std::streamoff>(start.size() + header.payload_bytes()));
  stream << bytes_in<std::uint64_t>(checksums) << std::flush;

  const Table table(file.path());
  EXPECT_EQ(table.solve(Board(Layout(header.shape, 0b1010))), 3);
  std::vector<std::uint8_t> answers(kBlockBytes);
  table.solve_run(Layout(header.shape, 0), answers);
  EXPECT_EQ(answers, block);
  EXPECT_THROW(table.solve_run(Layout(header.shape, 1), answers), DamageError);
  EXPECT_THROW(table.solve(Board(Layout(header.shape, kBlockBytes))), DamageError);
  EXPECT_THROW(file_of(table).check_every_block(no_progress), DamageError);

  const auto look_up = [&] {
    return error_of<DamageError>([&] { table.solve(Board(header.shape)); });
  };
  const auto opened_at = std::filesystem::last_write_time(file.path());
  std::filesystem::last_write_time(file.path(), opened_at + std::chrono::seconds(1));
  EXPECT_TRUE(mentions(look_up(), "overwritten"));
  stream.seekp(-1, std::ios::cur) << '?' << std::flush;
  std::filesystem::last_write_time(file.path(), opened_at);
  EXPECT_TRUE(mentions(look_up(), "overwritten"));
  std::filesystem::resize_file(file.path(), 10);
  EXPECT_TRUE(mentions(look_up(), "overwritten"));
}

TEST(Table, KeepsItsAnswersWhenAnotherIsCopiedOverIt) {
  for (const bool compact : {false, true}) {
    const TemporaryFile file;
    file.write(built({Shape(4, 4), compact}));
    const Table table(file.path());
    for (const Shape other : {Shape(2, 8), Shape(1, 1)}) {
      std::ofstream(file.path(), std::ios::binary) << built({other, compact});
      EXPECT_TRUE(sweep(table.shape(), {&table, &find_solver("matching")}).ok());
    }
  }
}

}  // namespace firenet
