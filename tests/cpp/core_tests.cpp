// Every kernel against its literal reference, without Python, so that sanitizers can watch.
#include <cmath>
#include <exception>
#include <iostream>
#include <map>
#include <numeric>
#include <source_location>
#include <stdexcept>
#include <string>

#include "cliques/listing.hpp"
#include "core/cpu.hpp"
#include "core/mutable_graph.hpp"
#include "core/parallel.hpp"
#include "generate/decimation.hpp"
#include "generate/degree_weights.hpp"
#include "generate/growth.hpp"
#include "generate/rewiring.hpp"
#include "generate/surrogate.hpp"
#include "io/integer_table.hpp"
#include "measure/assortativity.hpp"
#include "measure/components.hpp"
#include "measure/diameter.hpp"
#include "measure/mean_path.hpp"
#include "measure/triangles.hpp"
#include "reference.hpp"

namespace cliquenet {
namespace {

void require(bool holds, std::source_location where = std::source_location::current()) {
    if (!holds) {
        throw std::logic_error("line " + std::to_string(where.line()));
    }
}

template <class Error, class Work> bool throws(Work work) {
    try {
        work();
    } catch (const Error&) {
        return true;
    }
    return false;
}

Graph random_graph(std::size_t n_vertices, std::size_t n_draws, Random& random) {
    std::vector<Edge> edges(n_draws);
    for (Edge& edge : edges) {
        edge.u = static_cast<Vertex>(random.below(n_vertices));
        edge.v = static_cast<Vertex>(random.below(n_vertices));
    }
    return Graph::from_edges(n_vertices, edges);
}

Graph small_graph(Random& random) {
    const std::size_t n = 1 + random.below(14);
    return random_graph(n, random.below(n * n), random);
}

void census_and_listing_match_the_reference(Random& random) {
    for (int i = 0; i < 200; ++i) {
        const Graph graph = small_graph(random);
        const CliqueCounts expected = reference::census(graph);
        require(census(graph, 1 + i % 3) == expected);
        CliqueCounts listed;
        CliqueListing listing(graph);
        for (auto batch = listing.next(1); !batch.ends.empty(); batch = listing.next(1)) {
            ++listed[batch.members.size()];
        }
        require(listed == expected);
    }
    require(census(Graph()).empty());
}

void growth_conserves_cliques(Random& random) {
    // Sizes past 64 and 128 take the kernel's wider sets; the many small cliques make hubs.
    const CliqueCounts counts{{1, 3}, {2, 900}, {3, 900}, {4, 300}, {9, 30}, {70, 3}, {140, 2}};
    for (const double exponent : {1.0, 0.0, 0.5, 1.5, -2.0, max_exponent}) {
        for (const Plan& plan :
             {Plan::with_overlap(counts, 1), Plan::with_overlap(counts, 2),
              Plan::with_overlap(counts, 1000), Plan::with_random_overlaps(counts, random)}) {
            const Graph graph = grow(plan, exponent, random).graph;
            require(graph.n_vertices() == plan.n_vertices() && graph.n_edges() == plan.n_edges());
            require(census(graph, 2) == counts);
        }
    }
    require(throws<std::length_error>([] { Plan::with_overlap({{2, max_vertices}}, 1); }));
}

struct DegreeList {
    Vertices degrees;

    [[nodiscard]] Vertex degree(Vertex v) const { return degrees[v]; }
    void prefetch_vertex(Vertex /*v*/) const {}
};

void weighted_draws_follow_changing_degrees(Random& random) {
    for (const double exponent : {-1.0, 0.0, 0.5, 1.0, 2.5}) {
        std::vector<Vertex> degrees(12);
        DegreeWeights weights(degrees.size(), exponent);
        for (Vertex step = 0; step < 100; ++step) {
            const auto v = static_cast<Vertex>(random.below(degrees.size()));
            degrees[v] = static_cast<Vertex>(random.below(10));
            weights.set_degree(v, degrees[v]);
        }
        const auto weight = [&](Vertex degree) {
            return degree == 0 ? 0 : std::pow(degree, exponent);
        };
        const double total =
            std::transform_reduce(degrees.begin(), degrees.end(), 0.0, std::plus(), weight);
        constexpr int n_draws = 40'000;
        std::vector<double> hits(degrees.size());
        for (int i = 0; i < n_draws; ++i) {
            ++hits[weights.draw(random, DegreeList{degrees})];
        }
        for (std::size_t v = 0; v < hits.size(); ++v) {
            const double expected = n_draws * weight(degrees[v]) / total;
            require(std::abs(hits[v] - expected) <= 4.5 * std::sqrt(expected));
        }
    }
}

void measures_match_the_reference(Random& random) {
    for (std::size_t n = 2; n < 700; n += 1 + n / 5) {
        const Graph graph = random_graph(n, n + random.below(n), random);
        const Components components(graph);
        const Vertices largest = components.vertices(components.largest());
        const reference::Paths expected = reference::paths(graph, largest);
        const FoldedComponent folded(graph, largest);
        require(diameter(folded, 2) == expected.diameter);
        require(std::abs(clustering(graph, 2).mean_local - reference::clustering(graph)) < 1e-12);
        require((edges_in_triangles(graph).n_edges() == 0) == (reference::clustering(graph) == 0));
        require(!(std::abs(assortativity(graph)) > 1));
        if (largest.size() > 1) {
            require(std::abs(mean_path_length(folded, 2) - expected.mean_length) < 1e-12);
            const auto sums = distance_sums(graph, largest, 2);
            const double total = std::accumulate(sums.begin(), sums.end(), 0.0);
            require(total / static_cast<double>(2 * n_pairs(largest.size())) ==
                    expected.mean_length);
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

void null_models_conserve_cliques(Random& random) {
    int n_surrogates = 0;
    for (int i = 0; i < 100; ++i) {
        const Graph graph = small_graph(random);
        const CliqueCounts counts = reference::census(graph);
        require(reference::census(decimate(graph, {0, 200, 1}, random).graph) == counts);
        require(reference::census(decimate(disjoint_cliques(counts), {0, 200, 0}, random).graph) ==
                counts);
        const Graph rewired = rewire(graph, 300, true, random).graph;
        require(reference::census(rewired) == counts && reference::same_degrees(rewired, graph));
        if (const Surrogate result = surrogate(graph, 0, random, 1); !result.failure) {
            require(reference::census(result.graph) == counts &&
                    result.graph.n_edges() == graph.n_edges());
            ++n_surrogates;
        }
    }
    require(n_surrogates > 20);
}

void integer_tables_are_parsed_or_declined(Random& random) {
    const auto table = parse_integer_table("a b\r\n1 2\r# c\n\n 30\t4 ", {' ', 2, 2, {1, 0}});
    require(table && table->ends == Buffer<std::int64_t>{2, 1, 4, 30} &&
            table->comments.at(0).first == 3);
    const std::string alphabet = "0123 ,\t\r\n#\"-";
    for (int i = 0; i < 20'000; ++i) {
        std::vector<char> text(random.below(12)); // No terminator, so an overrun shows.
        std::ranges::generate(text, [&] { return alphabet[random.below(alphabet.size())]; });
        const TableLayout layout{" ,\t"[i % 3], 1, 2 + random.below(2), {0, 1}};
        const auto parsed = parse_integer_table({text.data(), text.size()}, layout);
        require(!parsed ||
                std::ranges::all_of(parsed->ends, [](std::int64_t end) { return end >= 0; }));
    }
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
} // namespace cliquenet

int main() {
    using namespace cliquenet;
    int n_run = 0;
    int n_failed = 0;
    for (const bool vector_code : {true, false}) {
        vector_code_allowed = vector_code;
        for (const auto test :
             {census_and_listing_match_the_reference, growth_conserves_cliques,
              weighted_draws_follow_changing_degrees, measures_match_the_reference,
              mutable_graph_follows_its_edits, null_models_conserve_cliques,
              integer_tables_are_parsed_or_declined, an_exception_stops_every_worker}) {
            try {
                Random random(++n_run);
                test(random);
            } catch (const std::exception& error) {
                std::cout << "failed: " << error.what() << '\n';
                ++n_failed;
            }
        }
    }
    std::cout << "core: " << n_run - n_failed << " passed, " << n_failed << " failed\n";
    return n_failed == 0 ? 0 : 1;
}
