#pragma once

#include <string_view>

#include "system/file.hpp"

namespace firenet {

// A whole regular file, mapped for reading.
class Mapping {
 public:
  explicit Mapping(const File& file);
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping();

  std::string_view bytes() const { return {static_cast<const char*>(address_), size_}; }
  // Takes the pages read so far out of this process's resident memory. They can be read again.
  void release_memory() const;

 private:
  void* address_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace firenet
