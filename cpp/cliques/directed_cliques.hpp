// Counts the orderings of vertices in which each has an arc to all later ones (Reimann and others,
// "Cliques of neurons bound into cavities", 2017).
//
// Why it is fast: once few vertices can come next, the arcs among them are a matrix of bits, and
// the last vertex of an ordering is counted and never visited. Mutual pairs lead to the same set of
// next vertices in many orders, so its counts are remembered.
#pragma once

#include <vector>

#include "core/graph.hpp"
#include "core/progress.hpp"

namespace cliquenet {

// By edge, in the order of for_each_edge: 1 for an arc from its lower end, plus 2 for one back.
using Directions = std::span<const std::uint8_t>;

// By size, from 0 to max_size. It may end in zeros, or stop short at them.
std::vector<std::uint64_t> directed_clique_counts(const Graph& graph, Directions directions,
                                                  std::size_t max_size, unsigned n_threads,
                                                  Progress* progress);

} // namespace cliquenet
