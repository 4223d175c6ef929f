#include "rewiring/wiring.hpp"

namespace cliquenet {

Wiring::Wiring(std::size_t n_vertices, std::span<const Edge> edges, EndKinds given)
    : Graph(from_edges(n_vertices, edges)), kinds(given.size()) {
    if (given.empty()) {
        return;
    }
    Buffer<Vertex> ends(given.size());
    paced_for(ends.size(),
              [&](std::size_t i) { ends[i] = i % 2 == 0 ? edges[i / 2].u : edges[i / 2].v; });
    const Buffer<std::int64_t> places = edge_places(ends);
    paced_for(ends.size(), [&](std::size_t i) {
        kinds[2 * places[i / 2] + (ends[i] > ends[i ^ 1U])] = given[i];
    });
}

Buffer<Vertex> Wiring::owners() const {
    Buffer<Vertex> owners;
    owners.reserve(2 * n_edges());
    for_each_edge([&](Vertex u, Vertex v) {
        owners.push_back(u);
        owners.push_back(v);
    });
    return owners;
}

Buffer<End> Wiring::sorted_ends() const {
    const Buffer<Vertex> owner = owners();
    Buffer<std::uint64_t> next(offsets().begin(), offsets().end());
    Buffer<End> ends(owner.size());
    paced_for(ends.size(),
              [&](std::size_t end) { ends[next[owner[end]]++] = static_cast<End>(end); });
    paced_for(n_vertices(), [&](std::size_t v) {
        const auto key = [&](End end) { return std::uint64_t{kinds[end]} << 32U | end; };
        std::ranges::sort(ends.data() + offsets()[v], ends.data() + offsets()[v + 1], {}, key);
    });
    return ends;
}

} // namespace cliquenet
