// The errors that firenet throws. Each message is one line that names the cause.
#pragma once

#include <stdexcept>

namespace firenet {

/// The base of every error below.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An argument or a text makes no sense.
class InputError : public Error {
 public:
  using Error::Error;
};

/// A request makes sense, but is past what a solver, a tool or the machine can take.
class LimitError : public Error {
 public:
  using Error::Error;
};

/// The operating system refused to read, write or start something.
class IoError : public Error {
 public:
  using Error::Error;
};

/// A file in one of firenet's own formats is truncated or altered.
class DamageError : public Error {
 public:
  using Error::Error;
};

/// A result failed an independent check.
class CheckError : public Error {
 public:
  using Error::Error;
};

}  // namespace firenet
