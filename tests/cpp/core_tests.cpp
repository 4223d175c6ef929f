#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "core/mutable_graph.hpp"
#include "core/parallel.hpp"
#include "core/simplify.hpp"
#include "reference.hpp"
#include "support.hpp"

namespace cliquenet {
namespace {

void simplify_agrees_with_a_set_for_each_vertex(Random& random) {
    for (const std::size_t n : {1, 2, 3, 16, 17, 64, 1500, 5000, 70'000}) {
        std::vector<Vertex> ends(2 * random.below(n == 5000 ? 80'000 : 300));
        std::ranges::generate(ends, [&] { return static_cast<Vertex>(random.below(n)); });
        std::vector<std::set<Vertex>> neighbours(n);
        std::size_t n_loops = 0;
        for (std::size_t i = 0; i < ends.size(); i += 2) {
            neighbours[ends[i]].insert(ends[i + 1]);
            neighbours[ends[i + 1]].insert(ends[i]);
            n_loops += neighbours[ends[i]].erase(ends[i]);
        }
        const auto [graph, n_dropped] = simplify(n, ends);
        require(graph.n_vertices() == n && n_dropped == n_loops);
        for (Vertex v = 0; v < n; ++v) {
            require(std::ranges::equal(graph.neighbours(v), neighbours[v]));
        }
    }
}

void mutable_graph_follows_its_edits(Random& random) {
    const Graph start = random_graph(30, 120, random);
    MutableGraph graph(start);
    require(graph.frozen() == start);
    std::vector<Edge> edges;
    start.for_each_edge([&](Vertex u, Vertex v) { edges.push_back({u, v}); });
    for (int i = 0; i < 3000; ++i) {
        Edge& edge = edges[random.below(edges.size())];
        graph.remove_edge(edge.u, edge.v);
        require(!graph.adjacent(edge.v, edge.u));
        do {
            edge.u = static_cast<Vertex>(random.below(30));
            edge.v = static_cast<Vertex>(random.below(30));
        } while (edge.u == edge.v || graph.adjacent(edge.u, edge.v));
        graph.add_edge(edge.u, edge.v);
    }
    require(graph.frozen() == Graph::from_edges(30, edges));
}

void an_exception_stops_every_worker(Random& /*random*/) {
    const auto run_forever = [] {
        while (true) {
            checkpoint();
        }
    };
    require(throws<std::domain_error>([&] {
        share_tasks(3, 3, [&](TaskQueue& queue) {
            if (queue.next() == 2) {
                throw std::domain_error("a worker failed");
            }
            run_forever();
        });
    }));
    const CheckpointHandler handler([] { throw std::range_error("cancelled"); });
    require(
        throws<std::range_error>([&] { share_tasks(2, 2, [&](TaskQueue&) { run_forever(); }); }));
}

} // namespace

Tests core_tests() {
    return {simplify_agrees_with_a_set_for_each_vertex, mutable_graph_follows_its_edits,
            an_exception_stops_every_worker};
}

} // namespace cliquenet
