// A graph renumbered in degeneracy order, which gives every vertex few later neighbours however
// large the hubs are. Cliques and triangles are found among those (Eppstein, Löffler and Strash,
// "Listing all maximal cliques in sparse graphs in near-optimal time", 2010).
#pragma once

#include "core/graph.hpp"

namespace cliquenet {

class RankedGraph {
public:
    explicit RankedGraph(const Graph& graph); // Time O(N + E).

    [[nodiscard]] Vertex n_vertices() const { return graph_.n_vertices(); }
    [[nodiscard]] Vertex original(Vertex v) const { return order_[v]; }
    [[nodiscard]] Vertices earlier(Vertex v) const {
        return graph_.neighbours(v).first(n_earlier_[v]);
    }
    [[nodiscard]] Vertices later(Vertex v) const {
        return graph_.neighbours(v).subspan(n_earlier_[v]);
    }
    // The most later neighbours that any vertex has. Time O(N).
    [[nodiscard]] Vertex degeneracy() const;

private:
    Buffer<Vertex> order_;
    Graph graph_;
    Buffer<Vertex> n_earlier_;
};

} // namespace cliquenet
