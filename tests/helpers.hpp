#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <unistd.h>
#include <vector>

#include <gtest/gtest.h>

#include <firenet/error.hpp>
#include <firenet/formats.hpp>
#include <firenet/registry.hpp>

namespace firenet {

// Seeded, and the same with every standard library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t word() { return engine_(); }
  int between(int low, int high) { return low + static_cast<int>(word() % (high - low + 1)); }

  Board board(Shape shape, int percent_walls, int percent_holes = 0) {
    std::vector<Cell> cells(shape.cells(), Cell::open);
    for (Cell& cell : cells) {
      const int roll = between(0, 99);
      if (roll < percent_walls + percent_holes)
        cell = roll < percent_walls ? Cell::wall : Cell::hole;
    }
    return {shape, cells};
  }

 private:
  std::mt19937_64 engine_;
};

inline std::vector<const Solver*> exact_solvers() {
  std::vector<const Solver*> solvers;
  for (const RegistryEntry& entry : registry()) {
    if (entry.exact) solvers.push_back(entry.solver);
  }
  return solvers;
}

// The message of the error of this type that `work` throws, or a text that says there was none.
template <class Expected, class Work>
std::string error_of(Work work) {
  try {
    work();
  } catch (const Expected& error) {
    return error.what();
  }
  return "(no error)";
}

inline testing::AssertionResult mentions(const std::string& text, std::string_view part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "'" << part << "' is not in: " << text;
}

inline std::string read_bytes(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

class TemporaryFile {
 public:
  TemporaryFile() { close(mkstemp(path_.data())); }
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() { unlink(path_.c_str()); }

  const std::string& path() const { return path_; }
  // A new file each time: to truncate one makes some file systems wait for the disk.
  void write(std::string_view bytes) const {
    unlink(path_.c_str());
    std::ofstream(path_, std::ios::binary) << bytes;
  }

 private:
  std::string path_ = std::filesystem::temp_directory_path() / "firenet-test-XXXXXX";
};

}  // namespace firenet
