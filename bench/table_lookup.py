"""Times a look-up of the guards of a 5x5 layout in exported C, beside computing them in bulk.

Usage, with firenet on the path: python3 bench/table_lookup.py
"""
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

LAYOUTS = 1 << 25

# An odd multiplier visits each layout once, far from the one before.
CALLER = """
#include <stdio.h>
#include "guards.h"
int main(void) {
  long sum = 0;
  for (uint64_t i = 0; i < 1 << 25; ++i) sum += firenet_5x5_guards(i * 2654435761u % (1 << 25));
  printf("%ld\\n", sum);
  return 0;
}
"""


def timed(command: str, folder: str) -> tuple[float, str]:
    start = time.perf_counter()
    output = subprocess.check_output(command.split(), cwd=folder, text=True)
    return time.perf_counter() - start, output


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "caller.c").write_text(CALLER)
        timed("firenet table build 5 --measure guards --compact --format c -o guards.h", folder)
        timed("cc -O2 caller.c -o caller", folder)
        lookups, surveys = [], []
        for _ in range(5):
            seconds, total = timed("./caller", folder)
            lookups.append(seconds)
            seconds, table = timed("firenet survey 5 --by guards --threads 1 --format csv", folder)
            surveys.append(seconds)
            rows = [line.split(",") for line in table.split()[1:]]
            if sum(int(guards) * int(count) for guards, count, _ in rows) != int(total):
                raise SystemExit("the table and the survey disagree")
    lookup, survey = (statistics.median(each) / LAYOUTS * 1e9 for each in (lookups, surveys))
    print(f"look-up {lookup:.2f} ns, computing {survey:.0f} ns, ratio {survey / lookup:.0f}")


if __name__ == "__main__":
    main()
