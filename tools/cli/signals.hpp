#pragma once

namespace firenet::cli {

struct Interrupted {};

// SIGINT and SIGTERM end the program at once with kInterrupted, which harms no file. A file that
// grows past a resource limit, or shrinks under its mapping, is an I/O error.
void handle_signals();

// For work that has to tidy up: from now on those signals only make check_interrupt() throw.
void defer_interrupts();
void check_interrupt();

}  // namespace firenet::cli
