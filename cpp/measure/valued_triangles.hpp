// Sums over the triangles of a graph whose edges have values, in the order of for_each_edge. Each
// triangle is found once, from its vertex of least degree, so the time is O(E d) for degeneracy d.
#pragma once

#include "cliques/directed_cliques.hpp"

namespace cliquenet {

// The number of triangles abc by the directions of their sides, as 16 ac + 4 bc + ab. Which vertex
// counts as which is arbitrary.
Buffer<std::uint64_t> triangles_by_directions(const Graph& graph, Directions directions);

// By vertex, the sum over its triangles of the product of their three values.
Buffer<double> triangle_products(const Graph& graph, std::span<const double> values);

} // namespace cliquenet
