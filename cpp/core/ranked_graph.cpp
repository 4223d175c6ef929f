#include "core/ranked_graph.hpp"

#include <algorithm>
#include <utility>

#include "core/position.hpp"

namespace cliquenet {

// A vertex outlasts at most as many rounds as it has neighbours, so they cost O(N + E) together.
Shells peel(const Graph& graph) {
    const Vertex n = graph.n_vertices();
    Buffer<Vertex> order(n + std::size_t{1}); // The spare slot takes the branch-free writes.
    Buffer<Vertex> degree(n);
    Buffer<Vertex> waiting(n);
    paced_for(n, [&](std::size_t v) {
        waiting[v] = static_cast<Vertex>(v);
        degree[v] = graph.degree(waiting[v]);
    });

    std::vector<std::size_t> ends;
    Pacer pacer;
    std::size_t n_ordered = 0;
    std::size_t n_peeled = 0;
    for (Vertex k = 0; n_ordered < n; ++k) {
        std::size_t n_waiting = 0;
        paced_for(waiting.size(), [&](std::size_t i) {
            const Vertex v = waiting[i];
            order[n_ordered] = v;
            n_ordered += degree[v] == k;
            waiting[n_waiting] = v;
            n_waiting += degree[v] > k;
        });
        waiting.resize(n_waiting);
        for (; n_peeled < n_ordered; ++n_peeled) {
            graph.prefetch_lists(Vertices(order).subspan(n_peeled, n_ordered - n_peeled));
            const Vertices around = graph.neighbours(order[n_peeled]);
            for (const Vertex v : around) {
                order[n_ordered] = v;
                n_ordered += --degree[v] == k;
            }
            pacer.advance(1 + around.size());
        }
        ends.push_back(n_ordered);
    }
    order.pop_back();
    return {std::move(order), std::move(ends)};
}

RankedGraph::RankedGraph(const Graph& graph, Buffer<Vertex> order)
    : order_(std::move(order)), graph_(graph.induced(order_)), n_earlier_(order_.size()),
      first_in_core_(graph.n_vertices()) {
    paced_for(order_.size(), [&](std::size_t v) {
        const Vertices around = graph_.neighbours(static_cast<Vertex>(v));
        const std::size_t i = position_in(around, static_cast<Vertex>(v));
        n_earlier_[v] = around.empty() ? 0 : static_cast<Vertex>(i + (around[i] < v));
    });
}

RankedGraph::RankedGraph(const Graph& graph) : RankedGraph(graph, peel(graph).order) {
    constexpr std::size_t bits_per_edge = 64; // In the lists of its two ends.
    std::size_t n_core = 0;
    std::size_t n_edges = 0;
    paced_for(n_vertices(), [&](std::size_t n_after) {
        n_edges += later(n_vertices() - 1 - n_after).size();
        n_core = (n_after + 1) * (n_after + 1) <= bits_per_edge * n_edges ? n_after + 1 : n_core;
    });
    first_in_core_ -= n_core;
    core_width_ = (n_core + 63) / 64;
    core_rows_ = filled<std::uint64_t>(n_core * core_width_, 0);
    Pacer pacer;
    for (std::size_t i = 0; i < n_core; ++i) {
        const Vertices after = later(first_in_core_ + i);
        for (const Vertex v : after) {
            const std::size_t j = v - first_in_core_;
            core_rows_[i * core_width_ + j / 64] |= std::uint64_t{1} << j % 64;
            core_rows_[j * core_width_ + i / 64] |= std::uint64_t{1} << i % 64;
        }
        pacer.advance(1 + after.size());
    }
}

Vertex RankedGraph::degeneracy() const {
    std::size_t most = 0;
    paced_for(n_vertices(), [&](std::size_t v) { most = std::max(most, later(v).size()); });
    return static_cast<Vertex>(most);
}

} // namespace cliquenet
