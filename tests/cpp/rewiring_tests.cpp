#include "measure/components.hpp"
#include "reference.hpp"
#include "rewiring/adaptation.hpp"
#include "rewiring/draw.hpp"
#include "support.hpp"

namespace cliquenet {
namespace {

void require_the_triangles_of_each_edge(const State& state) {
    std::vector<Vertex> common;
    for (End end = 0; end < state.graph.n_ends(); end += 2) {
        state.graph.find_common_neighbours(state.graph.owner(end), state.graph.far_vertex(end),
                                           common);
        require(state.triangles[end] == common.size());
    }
}

void a_chain_keeps_what_it_is_asked_to(Random& random) {
    std::size_t n_landed = 0;
    std::size_t n_missed = 0;
    for (unsigned round = 0; round < 240; ++round) {
        const Graph graph = small_graph(random);
        if (graph.n_edges() == 0) {
            continue;
        }
        const Kept kept{
            round % 2 == 0, round / 2 % 2 == 0, round / 4 % 2 == 0, {}, {0, 5, 5, 5, 5}, {}};
        const Position start{graph, {}, untuned(kept.cliques ? 1 + random.below(6) : 1)};
        const Stride stride{random.below(1500), random.below(20), random.below(400'000)};
        Progress progress;
        const Draw found = draw(start, kept, stride, round, progress);
        n_landed += found.graph && found.work_to_land > 0;
        n_missed += !found.graph;

        const Graph& result = found.graph ? *found.graph : found.position.graph;
        require(result.n_edges() == graph.n_edges());
        require(!kept.degrees || reference::same_degrees(result, graph));
        require(!kept.components || Components(result).size() == Components(graph).size());
        if (kept.cliques) {
            require(found.graph.has_value() ==
                    (reference::census(result) == reference::census(graph)));
            Chain chain(found.position, kept, round, progress);
            adapt(chain, 1000);
            require_the_triangles_of_each_edge(chain.state);
        }
    }
    require(n_landed > 0 && n_missed > 0);
}

} // namespace

Tests rewiring_tests() { return {a_chain_keeps_what_it_is_asked_to}; }

} // namespace cliquenet
