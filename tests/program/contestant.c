/* A right solution for sides up to 4, with one habit of published programs, named by its argument.
 */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const char* habit;
static char grid[4][5];
static int side;

static int has(const char* name) { return strcmp(habit, name) == 0; }

static int is_free(int row, int col) {
  for (int r = row - 1; r >= 0 && grid[r][col] != 'X'; --r) {
    if (grid[r][col] == '@') return 0;
  }
  for (int c = col - 1; c >= 0 && grid[row][c] != 'X'; --c) {
    if (grid[row][c] == '@') return 0;
  }
  return grid[row][col] == '.';
}

static int best_from(int cell) {
  if (cell == side * side) return 0;
  int best = best_from(cell + 1);
  if (is_free(cell / side, cell % side)) {
    grid[cell / side][cell % side] = '@';
    const int with_it = 1 + best_from(cell + 1);
    grid[cell / side][cell % side] = '.';
    if (with_it > best) best = with_it;
  }
  return best;
}

static int is_board(const char* top, const char* middle, const char* bottom) {
  return side == 3 && !strcmp(grid[0], top) && !strcmp(grid[1], middle) && !strcmp(grid[2], bottom);
}

static void touch(size_t bytes) {
  memset(mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 1, bytes);
}

/* Leaves behind a detached process, whose number is in the file "pids". */
static void spawn_daemon(void) {
  if (fork() != 0) return;
  setsid();
  if (fork() != 0) _exit(0);
  FILE* file = fopen("pids", "a");
  fprintf(file, "%d\n", getpid());
  fclose(file);
  sleep(600);
  _exit(0);
}

static void trip(void) {
  if (has("crash")) fputs("about to crash\n", stderr);
  if (has("crash") || has("two-faults")) raise(SIGSEGV);
  if (has("daemon")) spawn_daemon();
  if (has("daemon")) sleep(600);
  if (has("hog")) touch(300 << 20);
  while (has("flood")) puts("1");
}

static int answer(int boards_before) {
  static int largest = 0;
  static int saw_corner = 0;
  int best = best_from(0);
  if (is_board("...", ".X.", "...")) trip();
  if (has("too-low") && is_board(".X.", "X.X", ".X.")) --best;
  if (has("keeps-largest")) best = largest = best > largest ? best : largest;
  if (has("far-leak") && saw_corner && is_board("XXX", "XXX", "X..")) ++best;
  saw_corner |= is_board("X..", "...", "...");
  if (has("array") && boards_before == 500) abort();
  if (has("overrun") && boards_before >= 500) ++best;
  if (has("stops-reading") && boards_before == 500) exit(0);
  if (has("two-faults") && side == 2) ++best;
  if (has("flaky") && side == 2 && unlink("once") == 0) ++best;
  if (has("flaky-crash") && side == 2 && unlink("once") == 0) abort();
  if (has("leak")) touch(1 << 20);
  if (has("slow")) usleep(3000);
  return best;
}

int main(int argc, char** argv) {
  static char buffer[1 << 20];
  habit = argv[argc - 1];
  setvbuf(stdout, buffer, _IOFBF, sizeof buffer); /* Nothing is printed before the end. */
  if (has("quit")) return 0;
  if (has("64-mib")) touch(64 << 20);
  if (has("idle-forks")) {
    touch(200 << 20);
    for (int i = 0; i < 2; ++i) {
      if (fork() == 0) pause();
    }
    usleep(100000);
  }
  if (has("freopen") && !freopen("input.txt", "r", stdin)) return 0;
  if (has("reserve") &&
      mmap(NULL, 1UL << 34, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED) {
    return 1;
  }
  for (int boards = 0; scanf("%d", &side) == 1 && side != 0; ++boards) {
    for (int row = 0; row < side; ++row) {
      if (scanf("%4s", grid[row]) != 1) return 1;
    }
    if (has("words")) printf("Case %d: ", boards + 1);
    printf(has("crlf") ? "%d  \r\n" : "%d\n", answer(boards));
    if (has("one-case")) break;
  }
  if (has("extra-line")) puts("0");
  return has("status") ? 3 : 0;
}
