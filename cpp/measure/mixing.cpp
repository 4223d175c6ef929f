#include "measure/mixing.hpp"

#include <cmath>
#include <cstdint>

#include "core/platform.hpp"

namespace cliquenet {
namespace {

// The degrees in an array of their own, which is kinder to the cache than the graph's offsets.
struct Degrees {
    explicit Degrees(const Graph& graph) : of(graph.n_vertices()) {
        paced_for(of.size(), [&](std::size_t v) {
            of[v] = graph.degree(static_cast<Vertex>(v));
            if (of[v] >= counts.size()) {
                counts.resize(of[v] + std::size_t{1});
            }
            ++counts[of[v]];
        });
    }

    Buffer<Vertex> of;
    std::vector<std::uint64_t> counts; // Vertices by degree.
};

// By degree k, the sum of term(k, the neighbour's degree) over all edge ends at vertices of degree
// k.
template <class Term>
std::vector<std::uint64_t> sum_by_degree(const Graph& graph, const Degrees& degrees, Term term) {
    std::vector<std::uint64_t> sums(degrees.counts.size());
    Pacer pacer;
    for (Vertex u = 0; u < graph.n_vertices(); ++u) {
        const Vertex k = degrees.of[u];
        std::uint64_t sum = 0;
        for (const Vertex v : graph.neighbours(u)) {
            sum += term(k, degrees.of[v]);
        }
        sums[k] += sum;
        pacer.advance(1 + k);
    }
    return sums;
}

double difference(Wide a, Wide b) {
    return a < b ? -static_cast<double>(b - a) : static_cast<double>(a - b);
}

} // namespace

// The sums are exact, and taken around the whole number nearest to the mean: a difference of large
// rounded sums would lose the digits of a near-regular graph.
double assortativity(const Graph& graph) {
    const std::uint64_t n_ends = 2 * graph.n_edges();
    Wide degree_sum = 0;
    paced_for(graph.n_vertices(), [&](std::size_t v) {
        const std::uint64_t degree = graph.degree(static_cast<Vertex>(v));
        degree_sum += Wide{degree} * degree;
    });
    const std::int64_t centre =
        std::llround(static_cast<double>(degree_sum) / std::max(1.0, static_cast<double>(n_ends)));

    Wide squares = 0;
    Wide squared_gaps = 0;
    graph.for_each_edge([&](Vertex u, Vertex v) {
        const std::int64_t a = graph.degree(u) - centre;
        const std::int64_t b = graph.degree(v) - centre;
        squares += static_cast<std::uint64_t>(a * a + b * b);
        squared_gaps += static_cast<std::uint64_t>((a - b) * (a - b));
    });
    const double rest = difference(degree_sum, Wide{n_ends} * static_cast<std::uint64_t>(centre));
    const double off_centre = rest * rest / static_cast<double>(n_ends);
    return (difference(squares, squared_gaps) - off_centre) /
           (static_cast<double>(squares) - off_centre);
}

Buffer<double> neighbour_degree_by_degree(const Graph& graph) {
    const Degrees degrees(graph);
    const auto sums = sum_by_degree(graph, degrees, [](Vertex, Vertex other) { return other; });
    Buffer<double> means(sums.size());
    paced_for(means.size(), [&](std::size_t k) {
        means[k] = static_cast<double>(sums[k]) / static_cast<double>(k * degrees.counts[k]);
    });
    return means;
}

Buffer<double> rich_club(const Graph& graph) {
    const Degrees degrees(graph);
    // An edge joins the club with its poorer end. Between equals, each end brings half of it.
    const auto half_edges = sum_by_degree(graph, degrees, [](Vertex own, Vertex other) {
        return Vertex{other >= own} + Vertex{other > own};
    });
    Buffer<double> densities(half_edges.size());
    std::uint64_t n_members = 0;
    std::uint64_t n_halves = 0;
    paced_for(densities.size(), [&](std::size_t i) {
        const std::size_t k = densities.size() - 1 - i;
        densities[k] = static_cast<double>(n_halves) / static_cast<double>(2 * n_pairs(n_members));
        n_members += degrees.counts[k];
        n_halves += half_edges[k];
    });
    return densities;
}

} // namespace cliquenet
