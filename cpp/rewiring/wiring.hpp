// A graph in which each end of an edge has a kind, such as out, in or mutual, or a class of
// weights. A move exchanges only ends of one kind, so every vertex keeps its number of each. The
// kind of one end of an edge must determine that of the other.
#pragma once

#include "rewiring/chain_graph.hpp"

namespace cliquenet {

using EndKind = std::uint32_t;
using EndKinds = std::span<const EndKind>;

struct Wiring : Graph {
    Wiring() = default;
    // NOLINTNEXTLINE(misc-explicit-constructor): any graph is one, with ends that are all alike.
    Wiring(Graph graph, EndKinds given = {})
        : Graph(std::move(graph)), kinds(given.begin(), given.end()) {}
    // From distinct edges in any order, and the kinds of their ends u and v.
    Wiring(std::size_t n_vertices, std::span<const Edge> edges, EndKinds given);

    // The owner of each end.
    [[nodiscard]] Buffer<Vertex> owners() const;
    // All ends by owner, as offsets() divides them, and then by kind.
    [[nodiscard]] Buffer<End> sorted_ends() const;

    Buffer<EndKind> kinds; // Of each edge's lower end and then its upper; or none.
};

} // namespace cliquenet
