#include "core/mutable_graph.hpp"

#include <utility>

namespace cliquenet {

MutableGraph::MutableGraph(const Graph& graph)
    : slots_(2 * graph.n_edges() + 2), filter_(filled<std::uint8_t>(slots_.size(), 0)) {
    lists_.reserve(graph.n_vertices());
    paced_for(graph.n_vertices(), [&](std::size_t v) {
        lists_.emplace_back().reserve(graph.degree(static_cast<Vertex>(v)));
    });
    // Each edge waits in a short queue while its slot is fetched.
    std::array<Edge, 16> queue{};
    std::size_t n_queued = 0;
    graph.for_each_edge([&](Vertex u, Vertex v) {
        Edge& oldest = queue[n_queued % queue.size()];
        if (n_queued++ >= queue.size()) {
            add_edge(oldest.u, oldest.v);
        }
        oldest = {u, v};
        prefetch_edge(u, v);
    });
    for (const auto [u, v] : std::span(queue).first(std::min(n_queued, queue.size()))) {
        add_edge(u, v);
    }
}

void MutableGraph::add_edge(Vertex u, Vertex v) {
    slots_.insert({key_of(u, v), {degree(std::min(u, v)), degree(std::max(u, v))}});
    const std::size_t mark = slots_.mark_of(key_of(u, v));
    filter_[mark / 8] |= bit_of(mark);
    lists_[u].push_back(v);
    lists_[v].push_back(u);
}

void MutableGraph::remove_edge(Vertex u, Vertex v) {
    const std::size_t slot = slots_.find(key_of(u, v));
    const auto [in_lower, in_upper] = slots_[slot].positions;
    remove_entry(std::min(u, v), in_lower);
    remove_entry(std::max(u, v), in_upper);
    slots_.vacate(slot);
    refresh_filter(slots_.home(key_of(u, v)));
}

void MutableGraph::refresh_filter(std::size_t home_slot) {
    filter_[home_slot] = 0;
    for (std::size_t slot = home_slot; slots_[slot].key != no_edge; slot = slots_.after(slot)) {
        if (const std::size_t mark = slots_.mark_of(slots_[slot].key); mark / 8 == home_slot) {
            filter_[home_slot] |= bit_of(mark);
        }
    }
}

void MutableGraph::remove_entry(Vertex owner, Vertex position) {
    std::vector<Vertex>& list = lists_[owner];
    const Vertex moved = list.back();
    list[position] = moved;
    list.pop_back();
    slots_[slots_.find(key_of(owner, moved))].positions[owner > moved] = position;
}

void MutableGraph::find_common_neighbours(Vertex u, Vertex v, std::vector<Vertex>& common) const {
    if (degree(u) > degree(v)) {
        std::swap(u, v);
    }
    common.clear();
    for (const Vertex w : neighbours(u)) {
        if (adjacent(w, v)) {
            common.push_back(w);
        }
    }
}

bool MutableGraph::has_common_neighbour(Vertices vertices) const {
    const Vertex least = std::ranges::min(vertices, {}, [&](Vertex v) { return degree(v); });
    return std::ranges::any_of(neighbours(least), [&](Vertex w) {
        return std::ranges::all_of(vertices,
                                   [&](Vertex v) { return v == least || adjacent(v, w); });
    });
}

Graph MutableGraph::frozen() const {
    Buffer<Edge> edges;
    edges.reserve(slots_.size() / 2);
    Pacer pacer;
    for (Vertex u = 0; u < n_vertices(); ++u) {
        for (const Vertex v : neighbours(u)) {
            if (u < v) {
                edges.push_back({u, v});
            }
        }
        pacer.advance(1 + degree(u));
    }
    return Graph::from_edges(n_vertices(), edges);
}

} // namespace cliquenet
