// Shows which files a plug-in reads. A program that hosts plug-ins defines the C library's
// functions for opening a file, so a plug-in calls these. They note the path, and call the real
// ones. C++ streams and Rust end in them too.
//
// This file is no part of the libraries, or every program that links those would get these
// functions.
#include <cstdio>
#include <dlfcn.h>
#include <fcntl.h>
#include <filesystem>
#include <string>
#include <string_view>

#include "engine/plugin/host.hpp"

namespace {

template <class Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

using Open = int(const char*, int, ...);
using OpenAt = int(int, const char*, int, ...);
using OpenStream = FILE*(const char*, const char*);

void note_if_read(const char* path, int flags) {
  if ((flags & O_ACCMODE) != O_WRONLY && (flags & O_TRUNC) == 0) firenet::note_file_read(path);
}

void note_if_read(int folder, const char* path, int flags) {
  if (folder == AT_FDCWD || path == nullptr) return note_if_read(path, flags);
  std::error_code none;
  const auto link = "/proc/self/fd/" + std::to_string(folder);
  note_if_read((std::filesystem::read_symlink(link, none) / path).c_str(), flags);
}

void note_if_read(const char* path, std::string_view mode) {
  if (mode.starts_with('r')) firenet::note_file_read(path);
}

}  // namespace

// The labels give them the names of the C library's, which its headers have declared already.
int open_hook(const char* path, int flags, mode_t mode) asm("open");
int open64_hook(const char* path, int flags, mode_t mode) asm("open64");
int openat_hook(int folder, const char* path, int flags, mode_t mode) asm("openat");
int openat64_hook(int folder, const char* path, int flags, mode_t mode) asm("openat64");
FILE* fopen_hook(const char* path, const char* mode) asm("fopen");
FILE* fopen64_hook(const char* path, const char* mode) asm("fopen64");
FILE* freopen_hook(const char* path, const char* mode, FILE* stream) asm("freopen");

int open_hook(const char* path, int flags, mode_t mode) {
  static auto* const next = real<Open>("open");
  note_if_read(path, flags);
  return next(path, flags, mode);
}

int open64_hook(const char* path, int flags, mode_t mode) {
  static auto* const next = real<Open>("open64");
  note_if_read(path, flags);
  return next(path, flags, mode);
}

int openat_hook(int folder, const char* path, int flags, mode_t mode) {
  static auto* const next = real<OpenAt>("openat");
  note_if_read(folder, path, flags);
  return next(folder, path, flags, mode);
}

int openat64_hook(int folder, const char* path, int flags, mode_t mode) {
  static auto* const next = real<OpenAt>("openat64");
  note_if_read(folder, path, flags);
  return next(folder, path, flags, mode);
}

FILE* fopen_hook(const char* path, const char* mode) {
  static auto* const next = real<OpenStream>("fopen");
  note_if_read(path, mode);
  return next(path, mode);
}

FILE* fopen64_hook(const char* path, const char* mode) {
  static auto* const next = real<OpenStream>("fopen64");
  note_if_read(path, mode);
  return next(path, mode);
}

FILE* freopen_hook(const char* path, const char* mode, FILE* stream) {
  static auto* const next = real<FILE*(const char*, const char*, FILE*)>("freopen");
  note_if_read(path, mode);
  return next(path, mode, stream);
}
