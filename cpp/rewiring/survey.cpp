#include "rewiring/survey.hpp"

#include "rewiring/arena.hpp"
#include "rewiring/edge_change.hpp"

namespace cliquenet {

Survey survey(const Graph& graph, std::uint64_t work_per_edge) {
    const Arena arena(graph, {});
    const ChainGraph ordered(graph.n_vertices(), arena.edges());
    EdgeChange counter(ordered, EdgeChange::Terms::gains);
    Survey found;
    found.largest.reserve(graph.n_edges());
    Gap gap;
    Pacer pacer;
    for (const auto [u, v] : arena.edges()) {
        const std::uint64_t earlier_work = counter.work_done();
        gap.u = u;
        gap.v = v;
        ordered.find_common_neighbours(u, v, gap.common);
        counter.reset(work_per_edge);
        const bool is_counted = counter.count(gap, 1) == EdgeChange::Outcome::counted;
        const auto by_size = counter.change().by_size();
        found.n_cliques.resize(std::max(found.n_cliques.size(), by_size.size()));
        for (std::size_t size = 2; size < by_size.size(); ++size) {
            found.n_cliques[size] +=
                static_cast<double>(by_size[size]) / static_cast<double>(n_pairs(size));
        }
        found.largest.push_back(is_counted ? static_cast<Vertex>(counter.change().largest())
                                           : no_vertex);
        pacer.advance(16 + gap.common.size() + (counter.work_done() - earlier_work) / 16);
    }
    return found;
}

} // namespace cliquenet
