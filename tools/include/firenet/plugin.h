/* A solver as a plug-in: a shared library, or a C, C++ or Rust file that firenet compiles to one.
 *
 * Only firenet_answer() is needed, and it can be written without this header. A plug-in calls
 * nothing of firenet. Each copy runs in a process of its own, on one thread, so globals are safe.
 */
#ifndef FIRENET_PLUGIN_H
#define FIRENET_PLUGIN_H

#include <stddef.h>
#include <stdint.h>

/* Later versions only add optional functions. */
#define FIRENET_PLUGIN_VERSION 1

#ifdef __cplusplus
extern "C" {
#endif

/* The most blockhouses that the board holds. cells has rows * cols characters in reading order,
 * and then a zero byte: '.' is open, 'X' is a wall and 'o' is a hole. */
int firenet_answer(int rows, int cols, const char* cells);

/* The FIRENET_PLUGIN_VERSION that the plug-in needs. Without it, 1. */
int firenet_plugin_version(void);

/* One line on its method. */
const char* firenet_description(void);

/* Limits. firenet refuses boards past them, and without them gives the plug-in any board. */
int firenet_max_cells(void);
int firenet_max_narrow_side(void);
int firenet_takes_holes(void);

/* Bulk calls for layouts: boards of up to 64 cells without holes, where bit row * cols + col of the
 * index is set for a wall. Each must write answers[0] to answers[count - 1], and nothing else.
 * firenet gives all boards to the fastest function that fits them, and checks the others too.
 */
void firenet_answer_run(int rows, int cols, uint64_t first_index, size_t count, uint8_t* answers);
void firenet_answer_each(int rows, int cols, const uint64_t* indices, size_t count,
                         uint8_t* answers);

#ifdef __cplusplus
}
#endif

#endif
