#pragma once

#include <memory>
#include <string>

#include "base/system/file.hpp"
#include "base/system/progress.hpp"
#include "engine/plugin/files_in_use.hpp"
#include "engine/plugin/fingerprint.hpp"

namespace firenet {

// The shared library of a plug-in.
struct LibraryFile {
  File file;
  // Its absolute path. Empty if it was compiled, and so lives on only as the open file.
  std::string path;
  Fingerprint fingerprint;
  std::shared_ptr<FilesInUse> files;
  std::string built_with;  // The compiler and its flags.
  // For a debug build, the sanitizers' libraries, which a process must have from its start.
  std::string preload = {};
};

enum class BuildFor { speed, debugging, steps };

// Compiles a source file, and shows what the compiler says. Throws InputError if that fails.
LibraryFile library_of(const std::string& path, BuildFor purpose, const Remarks& remarks,
                       const Progress& progress);

}  // namespace firenet
