#include "profile_dp/low_rows.hpp"

#include "profile_dp/maxima.hpp"
#include "profile_dp/needed_sets.hpp"
#include "profile_dp/profile.hpp"

namespace firenet {

LowRows::LowRows(int width)
    : width_(width),
      bits_(rows_for(width) * width),
      lines_of_set_((std::size_t{1} << bits_) / sizeof(CacheLine) + 1),
      table_(lines_of_set_ << width) {
  with_profile_width<kMaxWidth>(width, [&]<int Width>() { tabulate<Width>(); });
}

template <int Width>
void LowRows::tabulate() {
  for (std::size_t walls = 0; walls >> bits_ == 0; ++walls) {
    Profile<Width> low;
    for (int bit = 0; bit < bits_; bit += width_) low.read_row(walls >> bit, width_);
    for (int set = 0; set >> width_ == 0; ++set) {
      table_[set * lines_of_set_ + walls / 64].bytes[walls % 64] =
          static_cast<std::uint8_t>(low[set]);
    }
  }
}

template <int Width>
void LowRows::meet(const Layout& first, std::span<std::uint8_t> answers) const {
  const int all = (1 << width_) - 1;
  const std::uint64_t block = std::uint64_t{1} << bits_;
  // The rows above the last high one change seldom.
  Profile<Width> upper;
  std::uint64_t upper_walls = ~std::uint64_t{0};
  for (std::size_t done = 0, size = 0; done < answers.size(); done += size) {
    const std::uint64_t index = first.index() + done;
    if (const std::uint64_t walls = index >> (bits_ + width_); walls != upper_walls) {
      upper_walls = walls;
      upper = {};
      for (int bit = first.shape().cells() - width_; bit > bits_; bit -= width_)
        upper.read_row(index >> bit, width_);
    }
    Profile<Width> high = upper;
    if (first.shape().cells() > bits_) high.read_row(index >> bits_, width_);

    std::array<const std::uint8_t*, Profile<Width>::kSets> lows;
    std::size_t count = 0;
    auto add = [&](int set) {
      lows[count++] = reinterpret_cast<const std::uint8_t*>(&table_[(all ^ set) * lines_of_set_]) +
                      index % block;
    };
    for_each_needed_set(high, all, all, add);
    size = std::min<std::uint64_t>(answers.size() - done, block - index % block);
    add_to_maxima(std::span(lows).first(count), static_cast<std::uint8_t>(high.best()),
                  answers.subspan(done, size));
  }
}

void LowRows::answer_run(const Layout& first, std::span<std::uint8_t> answers) const {
  with_profile_width<kMaxWidth>(width_, [&]<int Width>() { meet<Width>(first, answers); });
}

}  // namespace firenet
