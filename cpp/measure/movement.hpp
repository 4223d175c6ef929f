// How much of a rewired graph is new. This says little about mixing: relabelling moves edges too.
#pragma once

#include "core/graph.hpp"

namespace cliquenet {

// The edges of `graph` that `other`, on the same vertices, does not have.
std::size_t count_edges_not_in(const Graph& graph, const Graph& other);

// The same vertices, with only the edges of those components that are a single clique.
Graph lone_cliques(const Graph& graph);

} // namespace cliquenet
