#pragma once

#include <string>

#include "base/system/fingerprint.hpp"
#include "base/system/languages.hpp"

namespace firenet {

Fingerprint fingerprint_of_library(std::string_view bytes);
// After a library has been built in the folder. `files` gets those that the fingerprint covers.
Fingerprint fingerprint_of_build(const Language& language, const BuildFolder& folder, bool is_debug,
                                 Words& files, const Progress& progress);

// A checksum of its version and its predefined macros.
std::string version_of_compiler(const Language& language, const BuildFolder& folder,
                                const Progress& progress);

// What decides the steps of a source besides: the compiler, its target and the flags.
std::string fingerprint_of_compiler(const Language& language, const BuildFolder& folder,
                                    const Words& flags, const Progress& progress);

}  // namespace firenet
