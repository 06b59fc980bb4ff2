// The file of a table: its versions, damage, and changes while it is open.
#include <cstring>

#include <xxhash.h>

#include <firenet/formats.hpp>

#include "table_helpers.hpp"

namespace firenet {
namespace {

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
    EXPECT_TRUE(table.measure() == "answer" ? check_answers(table, {}).ok()
                                            : check_values(table, measure_of(table, {}), {}).ok())
        << name;
  }
}

TEST(Table, OpensVersionThreeFiles) {
  const Table table(FIRENET_DATA "/tables-v3/compact-2x6-guards.bin");
  EXPECT_EQ(table.lookup(read_board("..X.X./XXX.XX")), 3);
  EXPECT_TRUE(check_values(table, measure_of(table, {}), {}).ok());
}

TEST(Table, RefusesAStateThatIsRightInItsLowBitsOnly) {
  const TableHeader header{{Shape(1, 1), kLayouts, "holes", std::nullopt, 0, 0}, true, 16, 64, 0};
  const std::vector<std::uint64_t> entries(header.entries, std::uint64_t{1} << 50);
  const TemporaryFile file;
  OutputFile output(file.path());
  write_table(output, header,
              [&](std::uint64_t) { return pack_entries<std::uint64_t>(entries, 64); }, {1});
  output.commit();
  EXPECT_TRUE(mentions(refusal_of<DamageError>(read_bytes(file.path())), "impossible transition"));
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
  EXPECT_TRUE(mentions(refusal_of<InputError>(with_header_byte(whole, 8, 4)), "version 4"));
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
  // A change that keeps the size and the time reaches no value.
  stream.seekp(static_cast<std::streamoff>(start.size())) << '?' << std::flush;
  std::filesystem::last_write_time(file.path(), opened_at);
  EXPECT_EQ(table.solve(Board(header.shape)), 1);
  EXPECT_THROW(table.solve_run(Layout(header.shape, 0), answers), DamageError);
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
