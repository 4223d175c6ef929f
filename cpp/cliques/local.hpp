// The cliques inside a small set of vertices of a changing graph, for local recounts.
//
// The set nearly always fits one small bit matrix. A large one, such as the common neighbours of
// two hubs, is split by root as in the census, so that the cost is not quadratic in its size.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "cliques/enumerator.hpp"
#include "cliques/root_search.hpp"
#include "core/intersector.hpp"
#include "core/mutable_graph.hpp"

namespace cliquenet {

// A change in the number of maximal cliques of each size.
class CliqueChange {
public:
    void clear() { by_size_.clear(); }
    void add(std::size_t size, std::int64_t count) {
        by_size_.resize(std::max(by_size_.size(), size + 1));
        by_size_[size] += count;
    }
    [[nodiscard]] bool is_zero() const {
        return std::ranges::all_of(by_size_, [](std::int64_t count) { return count == 0; });
    }
    [[nodiscard]] const std::vector<std::int64_t>& by_size() const { return by_size_; }

private:
    std::vector<std::int64_t> by_size_;
};

class LocalCliques {
public:
    using Visit = std::function<bool(std::size_t)>;

    explicit LocalCliques(const MutableGraph& graph)
        : graph_(graph), intersector_(graph.n_vertices()) {}

    // Calls visit(size) for each maximal clique of the subgraph induced by `vertices`, until it
    // returns false. An empty subgraph has the empty clique. Returns whether all were visited.
    bool for_each(Vertices vertices, const Visit& visit);

    // Whether the whole graph has a vertex adjacent to all of the clique being visited, and to
    // `also` if one is given.
    bool is_extended(Vertex also = no_vertex);

private:
    void load(Vertices vertices);
    template <class Connect> void find_edges(Connect connect);

    const MutableGraph& graph_;
    Intersector intersector_;
    Enumerator kernel_;
    std::optional<RankedGraph> ranked_; // These two stand in for the kernel on a large set.
    std::optional<RootSearch> roots_;
    Vertices vertices_;
    std::vector<Vertex> members_;
    Pacer pacer_;
};

} // namespace cliquenet
