#include "measure/valued_triangles.hpp"

#include <functional>
#include <numeric>

namespace cliquenet {
namespace {

// Calls visit(a, b, c, ab, bc, ac). An edge whose value is 0 is in no triangle.
template <class Value, class Reversed, class Visit>
void for_each_triangle(const Graph& graph, std::span<const Value> values, Reversed reversed,
                       Visit visit) {
    struct Side {
        Vertex far;
        Value value;
    };
    const auto is_upward = [&](Vertex u, Vertex v) { return graph.degree(u) <= graph.degree(v); };
    auto starts = filled<std::uint64_t>(graph.n_vertices() + std::size_t{2}, 0);
    graph.for_each_edge([&](Vertex u, Vertex v) { ++starts[(is_upward(u, v) ? u : v) + 2]; });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    Buffer<Side> sides(graph.n_edges());
    std::size_t edge = 0;
    graph.for_each_edge([&](Vertex u, Vertex v) {
        const Value value = values[edge++];
        sides[starts[(is_upward(u, v) ? u : v) + 1]++] =
            is_upward(u, v) ? Side{v, value} : Side{u, reversed(value)};
    });
    const auto later = [&](Vertex v) {
        return std::span(sides.data() + starts[v], sides.data() + starts[v + 1]);
    };

    auto from_a = filled<Value>(graph.n_vertices(), 0);
    Pacer pacer;
    for (Vertex a = 0; a < graph.n_vertices(); ++a) {
        for (const auto [c, ac] : later(a)) {
            from_a[c] = ac;
        }
        for (const auto [b, ab] : later(a)) {
            for (const auto [c, bc] : later(b)) {
                if (from_a[c] != 0) {
                    visit(a, b, c, ab, bc, from_a[c]);
                }
            }
            pacer.advance(1 + later(b).size());
        }
        for (const Side side : later(a)) {
            from_a[side.far] = 0;
        }
    }
}

} // namespace

Buffer<std::uint64_t> triangles_by_directions(const Graph& graph, Directions directions) {
    auto counts = filled<std::uint64_t>(64, 0);
    const auto reversed = [](unsigned bits) -> std::uint8_t {
        return (bits >> 1U | bits << 1U) & 3U;
    };
    for_each_triangle(graph, directions, reversed,
                      [&](Vertex, Vertex, Vertex, unsigned ab, unsigned bc, unsigned ac) {
                          ++counts[16 * ac + 4 * bc + ab];
                      });
    return counts;
}

Buffer<double> triangle_products(const Graph& graph, std::span<const double> values) {
    auto sums = filled<double>(graph.n_vertices(), 0);
    for_each_triangle(graph, values, std::identity(),
                      [&](Vertex a, Vertex b, Vertex c, double ab, double bc, double ac) {
                          for (const Vertex corner : {a, b, c}) {
                              sums[corner] += ab * bc * ac;
                          }
                      });
    return sums;
}

} // namespace cliquenet
