#include <firenet/certificate.hpp>

#include "helpers.hpp"

namespace firenet {
namespace {

std::string fault_of(std::string_view board, const Certificate& certificate) {
  return error_of<CheckError>([&] { check_certificate(read_board(board), certificate); });
}

const Segment kTop = {Axis::row, {0, 0}, 2};
const Segment kBottom = {Axis::row, {1, 0}, 2};

}  // namespace

TEST(Checker, AcceptsAProof) {
  EXPECT_EQ(fault_of("../..", {{{0, 0}, {1, 1}}, {kTop, kBottom}}), "(no error)");
}

TEST(Checker, RejectsIllegalPlacements) {
  const std::vector cover = {kTop, kBottom};
  EXPECT_TRUE(mentions(fault_of("../..", {{{0, 0}, {0, 1}}, cover}), "under fire"));
  EXPECT_TRUE(mentions(fault_of("../..", {{{0, 0}, {1, 0}}, cover}), "under fire"));
  EXPECT_TRUE(mentions(fault_of("../..", {{{0, 0}, {0, 0}}, cover}), "share a cell"));
  EXPECT_TRUE(mentions(fault_of("../..", {{{0, 0}, {2, 1}}, cover}), "not on an open cell"));
  EXPECT_TRUE(mentions(fault_of("../.o", {{{0, 0}, {1, 1}}, cover}), "not on an open cell"));
  const std::vector<Segment> ends = {{Axis::col, {0, 0}, 1}, {Axis::col, {0, 2}, 1}};
  EXPECT_TRUE(mentions(fault_of(".o.", {{{0, 0}, {0, 2}}, ends}), "under fire"));
}

TEST(Checker, RejectsShortAndFalseCovers) {
  EXPECT_TRUE(mentions(fault_of("../..", {{{0, 0}}, {kTop}}), "not covered"));
  EXPECT_TRUE(mentions(fault_of("../..", {{{0, 0}}, {kTop, kBottom}}), "1 blockhouses but 2"));
  EXPECT_TRUE(mentions(fault_of(".X.", {{{0, 0}}, {{Axis::row, {0, 0}, 3}}}), "wrong length"));
  EXPECT_TRUE(mentions(fault_of("...", {{{0, 0}}, {{Axis::row, {0, 1}, 2}}}), "no segment starts"));
  EXPECT_TRUE(
      mentions(fault_of("...", {{{0, 0}}, {{Axis::row, {-1, 0}, 3}}}), "no segment starts"));
}

TEST(Certify, NoSmallerCertificatePasses) {
  Dice dice(1);
  for (int i = 0; i < 300; ++i) {
    const Board board = dice.board(Shape(dice.between(1, 12), dice.between(1, 12)), 30, 10);
    Certificate certificate = certify(board);
    ASSERT_EQ(certificate.answer(), find_solver("profile-dp").solve(board)) << to_string(board);
    if (certificate.answer() == 0) continue;
    certificate.blockhouses.pop_back();
    certificate.cover.erase(certificate.cover.begin() + dice.between(0, certificate.answer()));
    EXPECT_THROW(check_certificate(board, certificate), CheckError) << to_string(board);
  }
}

}  // namespace firenet
