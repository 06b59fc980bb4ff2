#include <cstring>

#include <xxhash.h>

#include <firenet/table.hpp>

#include "helpers.hpp"
#include "table/build.hpp"
#include "table/format.hpp"
#include "table/table_file.hpp"
#include "table/write.hpp"

namespace firenet {
namespace {

const Solver* const kCompact = nullptr;

std::string built(Shape shape, const Solver* solver, int threads = 0) {
  const TemporaryFile file;
  build_table({shape, solver, TableFormat::bin, threads}, file.path(), no_progress);
  return read_bytes(file.path());
}

// The bytes that `write` gives, with right checksums and no check of the answers.
template <class Write>
std::string unchecked(Write write) {
  const TemporaryFile file;
  OutputFile output(file.path());
  write(output);
  output.commit();
  return read_bytes(file.path());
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
  const std::string expected = built(Shape(3, 4), &find_solver("automaton"));
  for (const Solver* solver : exact_solvers()) EXPECT_EQ(built(Shape(3, 4), solver), expected);
  EXPECT_TRUE(built(Shape(4, 5), &find_solver("automaton"), 1) ==
              built(Shape(4, 5), &find_solver("bitsliced"), 7));
}

TEST(Table, OpensVersionOneFiles) {
  for (const char* name : {"flat-3x3.bin", "compact-3x4.bin"}) {
    const Table table(std::string(FIRENET_DATA "/v1/") + name);
    EXPECT_TRUE(sweep(table.shape(), {&table, &find_solver("naive")}).ok()) << name;
  }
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
  for (const Solver* solver : {&find_solver("automaton"), kCompact}) {
    const std::string whole = built(Shape(3, 3), solver);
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
  const std::string whole = built(Shape(2, 2), kCompact);
  EXPECT_TRUE(mentions(refusal_of<InputError>(std::string(200, 'x')), "no firenet table"));
  EXPECT_TRUE(mentions(refusal_of<InputError>("4\n"), "no firenet table"));
  EXPECT_TRUE(mentions(refusal_of<InputError>(with_header_byte(whole, 8, 2)), "version 2"));
  for (const std::size_t offset : {12, 16, 23, 24, 28, 32, 39, 40}) {
    EXPECT_TRUE(mentions(refusal_of<DamageError>(with_header_byte(whole, offset, 99)), "no table"))
        << offset;
  }
}

TEST(Table, RefusesTransitionsThatLeadNowhere) {
  for (const Transition bad : {5U << 8, 2U}) {
    std::vector<Transition> transitions = build_transitions(2);
    transitions.back() = bad;
    const std::string bytes =
        unchecked([&](OutputFile& file) { write_compact_table(file, Shape(2, 2), transitions); });
    EXPECT_TRUE(mentions(refusal_of<DamageError>(bytes), "impossible transition"));
  }
}

TEST(Table, CheckSeesWrongAnswersBehindRightChecksums) {
  std::vector<Transition> transitions = build_transitions(3);
  transitions[0] ^= 1;
  const TemporaryFile file;
  file.write(unchecked(
      [&](OutputFile& output) { write_compact_table(output, Shape(3, 3), transitions); }));
  const TableCheck check = check_answers(Table(file.path()), 0, no_progress);
  EXPECT_EQ(check.job.spaces[0].solvers[0].counterexamples.at(0).board, Board(Shape(3, 3)));
  EXPECT_FALSE(check.ok());
}

TEST(Table, TheProofSeesAWrongEntryThatTheSampleMisses) {
  std::vector<Transition> transitions = build_transitions(6);
  Transition& rare = transitions[transitions.size() - 64];
  rare = gain(rare) == 0 ? rare + 1 : rare - 1;
  const TemporaryFile file;
  file.write(unchecked(
      [&](OutputFile& output) { write_compact_table(output, Shape(6, 6), transitions); }));
  const TableCheck check = check_answers(Table(file.path()), 0, no_progress);
  EXPECT_TRUE(check.job.ok());
  EXPECT_FALSE(check.ok());
}

TEST(Table, AWrongBuildLeavesTheOldFile) {
  const TemporaryFile file;
  file.write("old");
  EXPECT_THROW(build_table({Shape(3, 3), &find_solver("greedy")}, file.path(), no_progress),
               CheckError);
  EXPECT_EQ(read_bytes(file.path()), "old");
}

// The file is sparse, so only one block has its right bytes. Its shape needs eight bits an entry.
TEST(Table, ALargeFileIsCheckedBlockByBlock) {
  const TableHeader header = flat_header(Shape(1, 31));
  const std::string start = encode_header(header);
  std::vector<std::uint8_t> block(kBlockBytes);
  find_solver("automaton").solve_run(Layout(header.shape, 0), block);
  std::vector<std::uint64_t> checksums(header.blocks());
  checksums[0] = block_checksum(bytes_in<std::uint8_t>(block), start, 0);
  checksums.push_back(block_checksum(bytes_in<std::uint64_t>(checksums), start, header.blocks()));
  const TemporaryFile file;
  std::ofstream stream(file.path(), std::ios::binary);
  stream << start << bytes_in<std::uint8_t>(block);
  stream.seekp(static_cast<std::streamoff>(kHeaderBytes + header.payload_bytes()));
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
  for (const Solver* solver : {&find_solver("automaton"), kCompact}) {
    const TemporaryFile file;
    file.write(built(Shape(4, 4), solver));
    const Table table(file.path());
    for (const Shape other : {Shape(2, 8), Shape(1, 1)}) {
      std::ofstream(file.path(), std::ios::binary) << built(other, solver);
      EXPECT_TRUE(sweep(table.shape(), {&table, &find_solver("matching")}).ok());
    }
  }
}

}  // namespace firenet
