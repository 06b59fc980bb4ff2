#pragma once

namespace firenet::cli {

// SIGINT and SIGTERM end the program at once, which harms no file. A file that grows past a
// resource limit is an I/O error.
void handle_signals();

// For work that has to tidy up: from now on those signals only make is_interrupted() true.
void defer_interrupts();
bool is_interrupted();

// Dies by the signal that came, if one did. A shell stops a loop for that, and not for an exit
// code.
void die_if_interrupted();

}  // namespace firenet::cli
