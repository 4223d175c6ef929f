// Counts the maximal cliques of a graph by size, without storing any.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>

#include "core/graph.hpp"

namespace cliquenet {

using CliqueCounts = std::map<std::size_t, std::uint64_t>; // By size, without zeros.

// May be read from any thread while the census runs.
struct CensusProgress {
    std::atomic<std::uint64_t> n_roots{0};
    std::atomic<std::uint64_t> n_cliques{0};
};

CliqueCounts census(const Graph& graph, unsigned n_threads = 1, CensusProgress* progress = nullptr);

} // namespace cliquenet
