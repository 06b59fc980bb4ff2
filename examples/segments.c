/* A guess at the answer: the number of row segments or of column segments, whichever is smaller. */
int firenet_answer(int rows, int cols, const char* cells) {
  int in_rows = 0, in_cols = 0;
  for (int i = 0; i < rows * cols; ++i) {
    if (cells[i] == 'X') continue;
    in_rows += i % cols == 0 || cells[i - 1] == 'X';
    in_cols += i < cols || cells[i - cols] == 'X';
  }
  return in_rows < in_cols ? in_rows : in_cols;
}

int firenet_takes_holes(void) { return 0; }
