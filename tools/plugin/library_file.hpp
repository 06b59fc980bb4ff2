#pragma once

#include <string>

#include "system/file.hpp"
#include "system/progress.hpp"

namespace firenet {

// The shared library of a plug-in.
struct LibraryFile {
  File file;
  // Its absolute path. Empty if it was compiled, and so lives on only as the open file.
  std::string path;
  // Of the library's bytes, or of the sources and the flags that went into it.
  std::string fingerprint;
};

// Compiles a source file, and shows what the compiler says. Throws InputError if that fails.
LibraryFile library_of(const std::string& path, const Remarks& remarks, const Progress& progress);

}  // namespace firenet
