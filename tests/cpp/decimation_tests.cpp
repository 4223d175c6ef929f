#include <cmath>
#include <map>
#include <numeric>

#include "configuration/configuration.hpp"
#include "decimation/decimation.hpp"
#include "decimation/surrogate.hpp"
#include "growth/growth.hpp"
#include "measure/components.hpp"
#include "reference.hpp"
#include "support.hpp"

namespace cliquenet {
namespace {

void null_models_conserve_cliques(Random& random) {
    int n_surrogates = 0;
    for (int i = 0; i < 100; ++i) {
        const Graph graph = small_graph(random);
        const CliqueCounts counts = reference::census(graph);
        require(reference::census(decimate(graph, {0, 200, 1}, random).graph) == counts);
        require(reference::census(decimate(disjoint_cliques(counts), {0, 200, 0}, random).graph) ==
                counts);
        if (const Surrogate result = surrogate(graph, 0, random, 1); !result.failure) {
            require(reference::census(result.graph) == counts &&
                    result.graph.n_edges() == graph.n_edges());
            ++n_surrogates;
        }
    }
    require(n_surrogates > 20);
}

void configurations_are_exact(Random& random) {
    int n_found = 0;
    for (int i = 0; i < 100; ++i) {
        const Graph real = grow(Plan::with_random_overlaps({{2, 10 + random.below(20)},
                                                            {3, 1 + random.below(9)},
                                                            {5, 1 + random.below(3)}},
                                                           random),
                                1, random)
                               .graph;
        std::vector<Vertex> degrees(real.n_vertices());
        std::ranges::generate(degrees, [&, v = Vertex{0}]() mutable { return real.degree(v++); });
        const auto found = configuration(census(real), degrees, 1e6, random);
        if (const Graph* graph = std::get_if<Graph>(&found)) {
            require(census(*graph) == census(real) &&
                    std::ranges::equal(graph->offsets(), real.offsets()));
            ++n_found;
        }
    }
    require(n_found > 0);
}

} // namespace

Tests decimation_tests() { return {null_models_conserve_cliques, configurations_are_exact}; }

} // namespace cliquenet
