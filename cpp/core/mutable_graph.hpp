// A simple undirected graph in which adding, removing and testing an edge take constant time,
// whatever the degrees. Adjacency lists are unsorted; a hash table finds each edge's two entries.
// Most questions are about absent edges, and a filter of one byte per slot answers those from the
// cache.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/edge_table.hpp"
#include "core/graph.hpp"

namespace cliquenet {

class MutableGraph {
public:
    // Asking for an edge costs about as much as scanning this many neighbours.
    static constexpr std::size_t visits_per_lookup = 8;

    // It can never hold more edges than this graph has.
    explicit MutableGraph(const Graph& graph);

    [[nodiscard]] Vertex n_vertices() const { return static_cast<Vertex>(lists_.size()); }
    [[nodiscard]] Vertex degree(Vertex v) const { return static_cast<Vertex>(lists_[v].size()); }
    [[nodiscard]] Vertices neighbours(Vertex v) const { return lists_[v]; }
    [[nodiscard]] bool adjacent(Vertex u, Vertex v) const {
        const std::size_t mark = slots_.mark_of(key_of(u, v));
        return (filter_[mark / 8] & bit_of(mark)) != 0 && slots_.contains(key_of(u, v));
    }
    void prefetch_vertex(Vertex v) const { prefetch(&lists_[v]); }
    void prefetch_lists(Vertices coming) const {
        prefetch_vertex(coming[std::min<std::size_t>(4, coming.size() - 1)]);
        prefetch(lists_[coming[std::min<std::size_t>(2, coming.size() - 1)]].data());
    }
    void prefetch_edge(Vertex u, Vertex v) const { slots_.fetch(key_of(u, v)); }

    void add_edge(Vertex u, Vertex v);    // Requires distinct vertices that are not adjacent.
    void remove_edge(Vertex u, Vertex v); // Requires the edge.

    void find_common_neighbours(Vertex u, Vertex v, std::vector<Vertex>& common) const;
    // Whether some vertex is adjacent to all of these, of which there is at least one.
    [[nodiscard]] bool has_common_neighbour(Vertices vertices) const;

    [[nodiscard]] Graph frozen() const;

private:
    struct Slot {
        EdgeKey key;
        std::array<Vertex, 2> positions{}; // In the list of the lower end, then of the upper.
    };

    // In the filter of the key's home slot.
    static std::uint8_t bit_of(std::size_t mark) { return 1U << mark % 8; }

    void remove_entry(Vertex owner, Vertex position);
    void refresh_filter(std::size_t home_slot);

    std::vector<std::vector<Vertex>> lists_;
    EdgeTable<Slot> slots_;
    Buffer<std::uint8_t> filter_;
};

} // namespace cliquenet
