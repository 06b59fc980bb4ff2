// igraph's maximum bipartite matching, which is push-relabel. Its default is to abort on an error.
#include <vector>

#include <igraph.h>

#include "bench/peers/peers.hpp"

namespace firenet::bench {
namespace {

class Igraph final : public Solver {
 public:
  Igraph() : Solver("igraph", "igraph_maximum_bipartite_matching", {.holes = false}) {}

 private:
  int answer(const Board& board) const override {
    igraph_vector_int_t edges;
    igraph_vector_int_init(&edges, 0);
    igraph_vector_int_reserve(&edges, igraph_integer_t{2} * board.shape().cells());
    igraph_vector_bool_t is_col;
    igraph_vector_bool_init(&is_col, 0);
    const auto continue_segment = [&](igraph_integer_t& segment, bool along_col) {
      if (segment < 0) {
        segment = igraph_vector_bool_size(&is_col);
        igraph_vector_bool_push_back(&is_col, along_col);
      }
      igraph_vector_int_push_back(&edges, segment);
    };
    std::vector<igraph_integer_t> col_segments(board.cols(), -1);
    for (int row = 0; row < board.rows(); ++row) {
      igraph_integer_t row_segment = -1;
      for (int col = 0; col < board.cols(); ++col) {
        if (board.at(row, col) == Cell::open) {
          continue_segment(row_segment, false);
          continue_segment(col_segments[col], true);
        } else {
          row_segment = col_segments[col] = -1;
        }
      }
    }

    igraph_t graph;
    igraph_create(&graph, &edges, igraph_vector_bool_size(&is_col), IGRAPH_UNDIRECTED);
    igraph_integer_t size = 0;
    igraph_maximum_bipartite_matching(&graph, &is_col, &size, nullptr, nullptr, nullptr, 0);
    igraph_destroy(&graph);
    igraph_vector_bool_destroy(&is_col);
    igraph_vector_int_destroy(&edges);
    return static_cast<int>(size);
  }
};

}  // namespace

const Solver& igraph_solver() {
  static const Igraph solver;
  return solver;
}

}  // namespace firenet::bench
