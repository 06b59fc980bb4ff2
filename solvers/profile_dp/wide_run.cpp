#include "profile_dp/wide_run.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "profile_dp/maxima.hpp"
#include "profile_dp/needed_sets.hpp"

namespace firenet {
namespace {

constexpr int kMostRows = 7;
constexpr int kMostBlockBits = 16;

template <int Width>
class WideBlock {
 public:
  explicit WideBlock(Shape shape)
      : shape_(shape),
        bits_(std::min(shape.cols(), kMostBlockBits)),
        left_bits_((bits_ + 1) / 2),
        left_(Profile<Width>::kSets << left_bits_) {}

  std::uint64_t size() const { return std::uint64_t{1} << bits_; }

  // The layouts from `first` lie in one block.
  void answer(std::uint64_t first, std::span<std::uint8_t> answers) {
    columns_.fill(0);
    for (int cell = bits_; cell < shape_.cells(); ++cell)
      columns_[cell % shape_.cols()] |= (first >> cell & 1) << (cell / shape_.cols());
    offset_ = first % size();
    answers_ = answers;
    read_left({}, 0, 0);
    read_right({}, shape_.cols() - 1, 0);
  }

 private:
  Profile<Width> after(Profile<Width> profile, int col, std::size_t has_wall) const {
    profile.read_row(columns_[col] | has_wall, shape_.rows());
    return profile;
  }

  // Tabulates the profile of each filling of the left part.
  void read_left(const Profile<Width>& profile, int col, std::size_t walls) {
    if (col == left_bits_) {
      std::uint8_t* entry = &left_[walls];
      const std::size_t stride = std::size_t{1} << left_bits_;
      for (int set = 0; set < Profile<Width>::kSets; ++set, entry += stride)
        *entry = static_cast<std::uint8_t>(profile[set]);
      return;
    }
    for (const std::size_t wall : {0, 1})
      read_left(after(profile, col, wall), col + 1, walls | wall << col);
  }

  void read_right(const Profile<Width>& profile, int col, std::size_t walls) {
    if (col < left_bits_) return meet(profile, walls);
    read_right(after(profile, col, 0), col - 1, walls);
    if (col < bits_) read_right(after(profile, col, 1), col - 1, walls | std::size_t{1} << col);
  }

  void meet(const Profile<Width>& right, std::size_t walls) const {
    const std::size_t begin = std::max(walls, offset_);
    const std::size_t end =
        std::min(walls + (std::size_t{1} << left_bits_), offset_ + answers_.size());
    if (begin >= end) return;
    const int all = (1 << shape_.rows()) - 1;
    std::array<const std::uint8_t*, Profile<Width>::kSets> lefts;
    std::size_t count = 0;
    auto add = [&](int set) {
      lefts[count++] = &left_[((all ^ set) << left_bits_) + begin - walls];
    };
    for_each_needed_set(right, all, all, add);
    add_to_maxima(std::span(lefts).first(count), static_cast<std::uint8_t>(right.best()),
                  answers_.subspan(begin - offset_, end - begin));
  }

  Shape shape_;
  int bits_;                        // The cells in which the layouts of a block differ,
  int left_bits_;                   // and those of them in the left part.
  std::vector<std::uint8_t> left_;  // For each set of rows, a byte for each filling.
  std::array<std::uint64_t, kMaxLayoutCells> columns_;  // The walls that the block shares.
  std::size_t offset_ = 0;                              // Of the first wanted layout in the block.
  std::span<std::uint8_t> answers_;
};

}  // namespace

void answer_wide_run(const Layout& first, std::span<std::uint8_t> answers) {
  with_profile_width<kMostRows>(first.shape().rows(), [&]<int Width>() {
    WideBlock<Width> block(first.shape());
    for (std::size_t done = 0, size = 0; done < answers.size(); done += size) {
      const std::uint64_t index = first.index() + done;
      size = std::min<std::uint64_t>(answers.size() - done, block.size() - index % block.size());
      block.answer(index, answers.subspan(done, size));
    }
  });
}

}  // namespace firenet
