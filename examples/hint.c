/* Prints a best placement of a 5x5 level, as a game would give hints: by look-ups alone.
 *
 *   firenet table build 5 --with-holes --compact --format c -o answers.h
 *   cc -I. examples/hint.c -o hint && ./hint ..X../.o.../X..../...X./.....
 */
#include <stdio.h>
#include <string.h>

#include "answers.h"

enum { kSide = 5, kLine = kSide + 1, kLength = kSide * kLine - 1 }; /* A / ends each row. */

/* A blockhouse at `at` turns the open cells of its two segments into holes. */
static void cover(char* level, int at) {
  const int steps[] = {1, -1, kLine, -kLine};
  for (int k = 0; k < 4; ++k) {
    for (int i = at; i >= 0 && i < kLength && strchr(".o", level[i]); i += steps[k]) level[i] = 'o';
  }
}

int main(int count, char** words) {
  if (count != 2 || strlen(words[1]) != kLength || firenet_5x5_holes_answer_of(words[1]) < 0) {
    fputs("give a level of 5x5, with a / between its rows\n", stderr);
    return 2;
  }
  char level[kLength + 1], after[kLength + 1];
  memcpy(level, words[1], sizeof level);
  for (int at = 0; at < kLength; ++at) {
    if (level[at] != '.') continue;
    memcpy(after, level, sizeof level);
    cover(after, at);
    /* The cell is in some best placement exactly if the answer then falls by one. */
    if (firenet_5x5_holes_answer_of(after) != firenet_5x5_holes_answer_of(level) - 1) continue;
    memcpy(level, after, sizeof level);
    words[1][at] = '@';
  }
  puts(words[1]);
  return 0;
}
