// Which degrees are joined to which. Each takes a pass or two over the edges.
#pragma once

#include "core/graph.hpp"

namespace cliquenet {

// Pearson's correlation of the degrees at the two ends of an edge. NaN if there is no edge, or if
// all ends have the same degree.
double assortativity(const Graph& graph);

// These two have an entry for each k from 0 to the greatest degree.

// The mean degree of the neighbours of the vertices of degree k. NaN if there are none.
Buffer<double> neighbour_degree_by_degree(const Graph& graph);

// The density among the vertices of degree above k. NaN if there are fewer than two.
Buffer<double> rich_club(const Graph& graph);

} // namespace cliquenet
