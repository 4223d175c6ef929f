// What the cliques of each edge tell about a graph. A census could take for ever, so the work for
// an edge is limited. What is too costly to count is also too costly to move.
#pragma once

#include "rewiring/chain_graph.hpp"

namespace cliquenet {

struct Survey {
    std::vector<double> n_cliques; // By size, up to the largest that was found.
    // By edge: the size of its largest clique, or no_vertex if the count was cut short.
    Buffer<Vertex> largest;
};

Survey survey(const Graph& graph, std::uint64_t work_per_edge);

} // namespace cliquenet
