#include "measure/movement.hpp"

#include <algorithm>

namespace cliquenet {

std::size_t count_edges_not_in(const Graph& graph, const Graph& other) {
    std::size_t n_ends = 0;
    Pacer pacer;
    for (Vertex u = 0; u < graph.n_vertices(); ++u) {
        const Vertices theirs = other.neighbours(u);
        auto next = theirs.begin();
        for (const Vertex v : graph.neighbours(u)) {
            next = std::find_if(next, theirs.end(), [v](Vertex w) { return w >= v; });
            n_ends += next == theirs.end() || *next != v;
        }
        pacer.advance(1 + graph.degree(u) + theirs.size());
    }
    return n_ends / 2;
}

// Such a component is its lowest vertex and that one's neighbours, which all have the same
// neighbours but for themselves.
Graph lone_cliques(const Graph& graph) {
    Buffer<Edge> edges;
    Pacer pacer;
    for (Vertex lowest = 0; lowest < graph.n_vertices(); ++lowest) {
        const Vertices others = graph.neighbours(lowest);
        const auto is_twin = [&](Vertex v) {
            const Vertices around = graph.neighbours(v);
            const auto is_other = [&](Vertex w) { return std::ranges::binary_search(others, w); };
            return v > lowest && around.size() == others.size() && around[0] == lowest &&
                   std::ranges::all_of(around.subspan(1), is_other);
        };
        pacer.advance(1 + others.size());
        if (!std::ranges::all_of(others, is_twin)) {
            continue;
        }
        for (const Vertex u : others) {
            for (const Vertex v : graph.neighbours(u)) {
                edges.push_back({u, v});
            }
            pacer.advance(others.size());
        }
    }
    return Graph::from_edges(graph.n_vertices(), edges);
}

} // namespace cliquenet
