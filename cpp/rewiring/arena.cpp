#include "rewiring/arena.hpp"

#include <numeric>

#include "measure/components.hpp"

namespace cliquenet {
namespace {

// A counting sort, so that equal degrees keep their order.
Buffer<Vertex> ranks_by_falling_degree(const Graph& graph) {
    const Vertex n = graph.n_vertices();
    auto next = filled<Vertex>(n + std::size_t{1}, 0);
    const auto shortfall = [&](std::size_t v) {
        return n - 1 - graph.degree(static_cast<Vertex>(v));
    };
    paced_for(n, [&](std::size_t v) { ++next[shortfall(v) + 1]; });
    std::partial_sum(next.begin(), next.end(), next.begin());
    Buffer<Vertex> ranks(n);
    paced_for(n, [&](std::size_t v) { ranks[v] = next[shortfall(v)]++; });
    return ranks;
}

} // namespace

Arena::Arena(const Graph& graph, bool by_component)
    : original_(graph.n_vertices()), renumbered_(ranks_by_falling_degree(graph)),
      part_of_(graph.n_vertices()), by_part_(graph.n_vertices()) {
    paced_for(original_.size(),
              [&](std::size_t v) { original_[renumbered_[v]] = static_cast<Vertex>(v); });
    const auto add_part = [&](Vertices members) {
        End end = first_end_.back();
        paced_for(members.size(), [&](std::size_t i) {
            part_of_[renumbered_[members[i]]] = static_cast<Vertex>(first_vertex_.size() - 1);
            end += graph.degree(members[i]);
        });
        first_vertex_.push_back(first_vertex_.back() + static_cast<Vertex>(members.size()));
        first_end_.push_back(end);
    };
    if (by_component) {
        const Components components(graph);
        for (std::size_t component = 0; component < components.size(); ++component) {
            add_part(components.vertices(component));
        }
    } else {
        add_part(original_);
    }
    auto next = first_vertex_;
    paced_for(by_part_.size(),
              [&](std::size_t v) { by_part_[next[part_of_[v]]++] = static_cast<Vertex>(v); });
}

Buffer<Edge> Arena::edges_of(const Graph& graph) const {
    Buffer<Edge> edges;
    edges.reserve(graph.n_edges());
    Pacer pacer;
    for (const Vertex u : by_part_) {
        for (const Vertex neighbour : graph.neighbours(original_[u])) {
            if (const Vertex v = renumbered_[neighbour]; u < v) {
                edges.push_back({u, v});
            }
        }
        pacer.advance(1 + graph.degree(original_[u]));
    }
    return edges;
}

Graph Arena::graph_of(Buffer<Edge> edges) const {
    paced_for(edges.size(),
              [&](std::size_t e) { edges[e] = {original_[edges[e].u], original_[edges[e].v]}; });
    return Graph::from_edges(original_.size(), edges);
}

Graph Arena::relabelled_graph_of(const ChainGraph& graph, bool by_degree, std::uint64_t n_shuffled,
                                 Random& random) const {
    Buffer<Vertex> label(by_part_.size());
    std::size_t first_alike = 0;
    paced_for(by_part_.size(), [&](std::size_t i) {
        const Vertex v = by_part_[i];
        const Vertex first = by_part_[first_alike];
        if (part(v) != part(first) || (by_degree && graph.degree(v) != graph.degree(first))) {
            first_alike = i;
        }
        label[v] = v;
        if (i < n_shuffled) {
            std::swap(label[v], label[by_part_[first_alike + random.below(i - first_alike + 1)]]);
        }
    });
    Buffer<Edge> edges = graph.edges();
    paced_for(edges.size(),
              [&](std::size_t e) { edges[e] = {label[edges[e].u], label[edges[e].v]}; });
    return graph_of(std::move(edges));
}

} // namespace cliquenet
