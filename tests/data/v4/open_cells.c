int firenet_answer(int rows, int cols, const char* cells) {
  int open = 0;
  for (int cell = 0; cell < rows * cols; ++cell) open += cells[cell] == '.';
  return open;
}
