#include "system/mapping.hpp"

#include <sys/mman.h>
#include <sys/stat.h>

#include <fmt/format.h>

#include <firenet/error.hpp>

namespace firenet {

Mapping::Mapping(const File& file) {
  struct stat status{};
  if (fstat(file.descriptor(), &status) != 0) throw_io_error("read", file.name());
  if (!S_ISREG(status.st_mode)) {
    throw IoError(fmt::format("cannot map {}: it is not a regular file", file.name()));
  }
  size_ = status.st_size;
  if (size_ == 0) return;
  address_ = mmap(nullptr, size_, PROT_READ, MAP_SHARED, file.descriptor(), 0);
  if (address_ == MAP_FAILED) throw_io_error("map", file.name());
}

Mapping::~Mapping() {
  if (size_ != 0) munmap(address_, size_);
}

void Mapping::release_memory() const { madvise(address_, size_, MADV_DONTNEED); }

}  // namespace firenet
