// Turns any pairs into a simple graph, in 16 bytes for each pair.
//
// The pairs are dealt into buckets that fit the cache, radix sorted there, and written back over
// their own memory. Time O(N + E).
#pragma once

#include <cstddef>
#include <span>
#include <utility>

#include "core/graph.hpp"

namespace cliquenet {

// `ends` holds two indices for each pair, and is overwritten. Also returns the number of loops.
std::pair<Graph, std::size_t> simplify(std::size_t n_vertices, std::span<Vertex> ends);

struct WeightedGraph {
    Graph graph;
    Buffer<double> weights; // In the order of for_each_edge.
    std::size_t n_loops = 0;
    std::size_t n_zeros = 0; // The pairs whose weight is 0, alone or added up.
};

// Repeated pairs add up. So do the two directions, unless each mirrors the other throughout.
// Only the entries of a matrix can cancel to no edge.
WeightedGraph simplify_weighted(std::size_t n_vertices, Vertices ends,
                                std::span<const double> weights, bool is_matrix = false);

// Replaces the first end of each pair by its entry in `first`, and the other by that in `second`.
void renumber(std::span<Vertex> ends, Vertices first, Vertices second);

} // namespace cliquenet
