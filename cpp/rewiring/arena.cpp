#include "rewiring/arena.hpp"

#include <map>
#include <numeric>

#include "measure/components.hpp"

namespace cliquenet {
namespace {

using Numbers = Buffer<std::uint32_t>;

// A counting sort of 0 … n-1, which keeps the order among equal keys. `first` gets the place of
// each key's first item, and then n.
template <class Key> Numbers sorted_by(std::size_t n, std::size_t n_keys, Key key, Numbers& first) {
    first = filled<std::uint32_t>(n_keys + 1, 0);
    paced_for(n, [&](std::size_t i) { ++first[key(i) + 1]; });
    std::partial_sum(first.begin(), first.end(), first.begin());
    Numbers next = first;
    Numbers items(n);
    paced_for(n, [&](std::size_t i) { items[next[key(i)]++] = static_cast<std::uint32_t>(i); });
    return items;
}

// Numbers the parts, by original vertex, and returns how many there are.
std::size_t find_parts(const Graph& graph, const Kept& kept, Numbers& part_of) {
    const auto class_of = [&](Vertex v) { return kept.classes.empty() ? 0 : kept.classes[v]; };
    Vertex n_parts = 0;
    Numbers part_by_class = filled(graph.n_vertices(), no_vertex);
    const auto divide = [&](std::size_t n_members, auto member) {
        const Vertex n_earlier = n_parts;
        paced_for(n_members, [&](std::size_t i) {
            Vertex& part = part_by_class[class_of(member(i))];
            if (part == no_vertex || part < n_earlier) {
                part = n_parts++;
            }
            part_of[member(i)] = part;
        });
    };
    if (!kept.components) {
        divide(graph.n_vertices(), [](std::size_t v) { return static_cast<Vertex>(v); });
        return n_parts;
    }
    const Components components(graph);
    for (std::size_t component = 0; component < components.size(); ++component) {
        const Vertices members = components.vertices(component);
        divide(members.size(), [&](std::size_t i) { return members[i]; });
    }
    return n_parts;
}

} // namespace

Arena::Arena(const Wiring& graph, const Kept& kept)
    : part_of_(graph.n_vertices()), kinds_(graph.kinds) {
    const Vertex n = graph.n_vertices();
    const auto shortfall = [&](std::size_t v) {
        return n - 1 - graph.degree(static_cast<Vertex>(v));
    };
    original_ = sorted_by(n, n, shortfall, first_vertex_);
    Numbers renumbered(n);
    Numbers parts(n);
    const std::size_t n_parts = find_parts(graph, kept, parts);
    paced_for(n, [&](std::size_t v) {
        renumbered[original_[v]] = static_cast<Vertex>(v);
        part_of_[v] = parts[original_[v]];
    });
    edges_.reserve(graph.n_edges());
    graph.for_each_edge(
        [&](Vertex u, Vertex v) { edges_.push_back({renumbered[u], renumbered[v]}); });

    const auto part_of_end = [&](std::size_t end) {
        return part_of_[end % 2 == 0 ? edges_[end / 2].u : edges_[end / 2].v];
    };
    vertices_ = sorted_by(n, n_parts, [&](std::size_t v) { return part_of_[v]; }, first_vertex_);
    ends_ = sorted_by(2 * edges_.size(), n_parts, part_of_end, first_end_);
    if (!kinds_.empty()) {
        sort_by_kinds(graph);
    }
}

void Arena::sort_by_kinds(const Wiring& graph) {
    const Buffer<End> sorted = graph.sorted_ends();
    std::map<std::vector<EndKind>, Vertex> profiles;
    profile_.resize(original_.size());
    paced_for(original_.size(), [&](std::size_t v) {
        std::vector<EndKind> own(graph.degree(original_[v]));
        std::ranges::transform(std::span(sorted).subspan(graph.offsets()[original_[v]], own.size()),
                               own.begin(), [&](End end) { return kinds_[end]; });
        profile_[v] = profiles.try_emplace(std::move(own), profiles.size()).first->second;
    });
    std::ranges::sort(vertices_, {},
                      [&](Vertex v) { return std::tuple(part_of_[v], profile_[v], v); });

    alike_.resize(ends_.size());
    paced_for(first_end_.size() - 1, [&](std::size_t i) {
        const auto kind = [&](End end) { return kinds_[end]; };
        const auto own = std::span(ends_).subspan(first_end_[i], first_end_[i + 1] - first_end_[i]);
        std::ranges::stable_sort(own, {}, kind);
        for (const End end : own) {
            const auto same = std::ranges::equal_range(own, kind(end), {}, kind);
            alike_[end] = {static_cast<End>(same.data() - ends_.data()),
                           static_cast<End>(same.size())};
        }
    });
}

bool Arena::are_balanced(const ChainGraph& graph, std::span<const End> ends, Vertex u) const {
    return kinds_.empty() || std::ranges::all_of(ends, [&](End one) {
               int surplus = 0;
               for (const End other : ends) {
                   surplus += kinds_[one] != kinds_[other] ? 0 : 2 * (graph.owner(other) == u) - 1;
               }
               return surplus == 0;
           });
}

Wiring Arena::graph_of(Buffer<Edge> edges) const {
    paced_for(edges.size(),
              [&](std::size_t e) { edges[e] = {original_[edges[e].u], original_[edges[e].v]}; });
    return {original_.size(), edges, kinds_};
}

Wiring Arena::relabelled_graph_of(const ChainGraph& graph, bool by_degree, std::uint64_t n_shuffled,
                                  Random& random) const {
    Buffer<Vertex> label(vertices_.size());
    std::size_t first_alike = 0;
    paced_for(vertices_.size(), [&](std::size_t i) {
        const Vertex v = vertices_[i];
        const Vertex first = vertices_[first_alike];
        const bool has_same_ends = kinds_.empty() ? graph.degree(v) == graph.degree(first)
                                                  : profile_[v] == profile_[first];
        if (part(v) != part(first) || (by_degree && !has_same_ends)) {
            first_alike = i;
        }
        label[v] = v;
        if (i < n_shuffled) {
            std::swap(label[v], label[vertices_[first_alike + random.below(i - first_alike + 1)]]);
        }
    });
    Buffer<Edge> edges = graph.edges();
    paced_for(edges.size(),
              [&](std::size_t e) { edges[e] = {label[edges[e].u], label[edges[e].v]}; });
    return graph_of(std::move(edges));
}

} // namespace cliquenet
