/* The project's examples/search.c, which is right, under a frame of 20 MiB.
   Compile it with examples/ in the path of headers. */
#define firenet_answer search
#include "search.c"
#undef firenet_answer

int firenet_answer(int rows, int cols, const char* cells) {
  volatile char frame[20 << 20];
  for (int at = sizeof frame - 1; at >= 0; at -= 4096) frame[at] = 0;
  return search(rows, cols, cells) + frame[sizeof frame - 1];
}
