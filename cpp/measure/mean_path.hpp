// Sums of shortest path lengths. They are integers, so no result depends on the threads.
#pragma once

#include <cstdint>
#include <vector>

#include "measure/folding.hpp"

namespace cliquenet {

// Exact, over all pairs of distinct vertices. NaN for one vertex.
double mean_path_length(const FoldedComponent& component, unsigned n_threads);

// What that costs: N × E × the levels at which a vertex can be reached anew, all of the core.
double mean_path_work(const FoldedComponent& component);

// For each of these distinct sources, the sum of its distances to all that it reaches.
std::vector<std::uint64_t> distance_sums(const Graph& graph, Vertices sources, unsigned n_threads);

} // namespace cliquenet
