// Breadth-first search from one source.
#pragma once

#include <cstdint>
#include <span>

#include "core/graph.hpp"

namespace cliquenet {

// Writes the vertices reached into `queue`, which needs one slot to spare, and returns their
// number. Sets their `seen` flags, and calls visit(vertex, distance) for each.
template <class Visit>
std::size_t breadth_first(const Graph& graph, Vertex source, std::span<std::uint8_t> seen,
                          std::span<Vertex> queue, Pacer& pacer, Visit visit) {
    queue[0] = source;
    seen[source] = 1;
    std::size_t end = 1;
    std::size_t level_end = 1;
    Vertex distance = 0;
    for (std::size_t head = 0; head < end; ++head) {
        if (head == level_end) {
            level_end = end;
            ++distance;
        }
        graph.prefetch_lists(queue.subspan(head, end - head));
        visit(queue[head], distance);
        const Vertices around = graph.neighbours(queue[head]);
        for (const Vertex v : around) {
            queue[end] = v;
            end += 1 - seen[v];
            seen[v] = 1;
        }
        pacer.advance(1 + around.size());
    }
    return end;
}

} // namespace cliquenet
