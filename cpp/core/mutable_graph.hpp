// A simple undirected graph in which adding, removing and testing an edge take constant time,
// whatever the degrees. Adjacency lists are unsorted; a hash table finds each edge's two entries.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/graph.hpp"

namespace cliquenet {

class MutableGraph {
public:
    // It can never hold more edges than this graph has.
    explicit MutableGraph(const Graph& graph);

    [[nodiscard]] Vertex n_vertices() const { return static_cast<Vertex>(lists_.size()); }
    [[nodiscard]] Vertex degree(Vertex v) const { return static_cast<Vertex>(lists_[v].size()); }
    [[nodiscard]] Vertices neighbours(Vertex v) const { return lists_[v]; }
    [[nodiscard]] bool adjacent(Vertex u, Vertex v) const {
        return slots_[find(u, v)].key != empty;
    }
    void prefetch_edge(Vertex u, Vertex v) const { prefetch(&slots_[home(key_of(u, v))]); }

    void add_edge(Vertex u, Vertex v);    // Requires distinct vertices that are not adjacent.
    void remove_edge(Vertex u, Vertex v); // Requires the edge.

    void find_common_neighbours(Vertex u, Vertex v, std::vector<Vertex>& common) const;
    // Whether some vertex is adjacent to all of these, of which there is at least one.
    [[nodiscard]] bool has_common_neighbour(Vertices vertices) const;

    [[nodiscard]] Graph frozen() const;

private:
    static constexpr std::uint64_t empty = ~std::uint64_t{0};

    struct Slot {
        std::uint64_t key;
        std::array<Vertex, 2> positions; // In the list of the lower end, then of the upper.
    };

    static std::uint64_t key_of(Vertex u, Vertex v) {
        return std::uint64_t{std::min(u, v)} << 32 | std::max(u, v);
    }
    [[nodiscard]] std::size_t home(std::uint64_t key) const {
        key *= 0x9e3779b97f4a7c15;
        return (key ^ key >> 32) * 0xd6e8feb86659fd93 >> shift_;
    }
    [[nodiscard]] std::size_t after(std::size_t slot) const {
        return (slot + 1) & (slots_.size() - 1);
    }

    // The edge's slot, or the empty one where it would go.
    [[nodiscard]] std::size_t find(Vertex u, Vertex v) const {
        const std::uint64_t key = key_of(u, v);
        std::size_t slot = home(key);
        while (slots_[slot].key != key && slots_[slot].key != empty) {
            slot = after(slot);
        }
        return slot;
    }

    void remove_entry(Vertex owner, Vertex position);
    void vacate(std::size_t slot);

    std::vector<std::vector<Vertex>> lists_;
    Buffer<Slot> slots_;
    int shift_;
};

} // namespace cliquenet
