// Every constructor is a counting sort: entries dealt out in increasing order arrive sorted, so
// no list is ever compared or sorted by itself.
#include "core/graph.hpp"

#include <algorithm>
#include <utility>

#include "core/simplify.hpp"

namespace cliquenet {
namespace {

// Lists of vertices in one array. Count every entry, then allocate, then append every entry.
class Buckets {
public:
    explicit Buckets(std::size_t n_buckets) : offsets_(filled<std::uint64_t>(n_buckets + 1, 0)) {}

    void count(std::size_t bucket, std::size_t n_entries = 1) { offsets_[bucket + 1] += n_entries; }

    // A bucket's cursor is the next bucket's offset, where it ends up once the bucket is full.
    void allocate() {
        std::uint64_t total = 0;
        paced_for(offsets_.size(),
                  [&](std::size_t i) { total += std::exchange(offsets_[i], total); });
        entries_.resize(total);
        // Scattered writes could fault in every page between two checkpoints.
        Pacer pacer;
        for (std::size_t i = 0; i < total; i += entries_per_page) {
            entries_[i] = 0;
            pacer.advance(entries_per_page);
        }
    }

    void append(std::size_t bucket, Vertex entry) { entries_[offsets_[bucket + 1]++] = entry; }

    // Given the buckets that come next: a cursor is fetched first, and later what it points to.
    void prefetch_ahead(Vertices coming) const {
        if (coming.size() > 48) {
            prefetch(&offsets_[coming[48] + 1]);
            prefetch(entries_.data() + offsets_[coming[24] + 1]);
        }
    }

    Graph graph() && { return Graph::from_lists(std::move(offsets_), std::move(entries_)); }

private:
    static constexpr std::size_t entries_per_page = 4096 / sizeof(Vertex);

    Buffer<std::uint64_t> offsets_;
    Buffer<Vertex> entries_;
};

} // namespace

Graph Graph::from_edges(std::size_t n_vertices, std::span<const Edge> edges) {
    Buffer<Vertex> ends(2 * edges.size());
    paced_for(edges.size(), [&](std::size_t i) {
        ends[2 * i] = edges[i].u;
        ends[2 * i + 1] = edges[i].v;
    });
    return simplify(n_vertices, ends).first;
}

Graph Graph::from_sorted_edges(std::size_t n_vertices, Vertices lower, Vertices upper) {
    Buckets lists(n_vertices);
    paced_for(lower.size(), [&](std::size_t i) {
        lists.count(lower[i]);
        lists.count(upper[i]);
    });
    lists.allocate();
    paced_for(lower.size(), [&](std::size_t i) {
        lists.prefetch_ahead(lower.subspan(i));
        lists.append(lower[i], upper[i]);
        lists.append(upper[i], lower[i]);
    });
    return std::move(lists).graph();
}

Graph Graph::from_lists(Buffer<std::uint64_t> offsets, Buffer<Vertex> neighbours) {
    Graph graph;
    graph.offsets_ = std::move(offsets);
    graph.neighbours_ = std::move(neighbours);
    return graph;
}

Graph Graph::induced(Vertices vertices) const {
    auto new_index = filled(n_vertices(), no_vertex);
    paced_for(vertices.size(),
              [&](std::size_t i) { new_index[vertices[i]] = static_cast<Vertex>(i); });

    Pacer pacer;
    Buckets lists(vertices.size());
    const auto is_kept = [&](Vertex v) { return new_index[v] != no_vertex; };
    const bool keeps_all = vertices.size() == n_vertices();
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const Vertices around = neighbours(vertices[i]);
        lists.count(i, keeps_all ? around.size() : std::ranges::count_if(around, is_kept));
        pacer.advance(1 + around.size());
    }
    lists.allocate();
    for (Vertex i = 0; i < vertices.size(); ++i) {
        prefetch_lists(vertices.subspan(i));
        for (const Vertex neighbour : neighbours(vertices[i])) {
            if (is_kept(neighbour)) {
                lists.append(new_index[neighbour], i);
            }
        }
        pacer.advance(1 + degree(vertices[i]));
    }
    return std::move(lists).graph();
}

Buffer<std::int64_t> Graph::edge_places(Vertices ends) const {
    Buffer<std::int64_t> n_edges_up_to(n_vertices());
    std::int64_t total = 0;
    paced_for(n_vertices(), [&](std::size_t u) {
        const Vertices around = neighbours(static_cast<Vertex>(u));
        n_edges_up_to[u] = total += around.end() - std::ranges::lower_bound(around, u);
    });
    Buffer<std::int64_t> places(ends.size() / 2);
    paced_for(places.size(), [&](std::size_t i) {
        const auto [u, v] = std::minmax(ends[2 * i], ends[2 * i + 1]);
        const Vertices around = v < n_vertices() ? neighbours(u) : Vertices();
        const auto found = std::ranges::lower_bound(around, v);
        const bool is_edge = found != around.end() && *found == v;
        places[i] = is_edge ? n_edges_up_to[u] - (around.end() - found) : -1;
    });
    return places;
}

} // namespace cliquenet
