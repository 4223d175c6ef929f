#include "rewiring/rewiring.hpp"

#include <cstdint>

#include "bindings/bindings.hpp"
#include "rewiring/movement.hpp"

namespace cliquenet::bindings {
namespace {

Rewiring rewire_graph(const Graph& start, const Kept& kept, std::uint64_t n_proposals,
                      std::uint64_t seed, const OnProgress& on_progress) {
    Random random(seed);
    return with_progress(on_progress, [&](Progress& progress) {
        return rewire(start, kept, n_proposals, random, progress);
    });
}

} // namespace

void bind_rewiring(py::module_& module) {
    module.attr("MAX_REWIRED_EDGES") = max_rewired_edges;
    py::class_<Kept>(module, "Kept")
        .def(py::init<bool, bool, bool>(), "cliques"_a, "degrees"_a, "components"_a);
    py::class_<Tally>(module, "Tally")
        .def_readonly("n_proposed", &Tally::n_proposed)
        .def_readonly("n_accepted", &Tally::n_accepted)
        .def_readonly("n_over_limit", &Tally::n_over_limit);
    py::class_<Rewiring>(module, "Rewiring")
        .def_readonly("graph", &Rewiring::graph)
        .def_readonly("moves", &Rewiring::moves)
        .def_readonly("n_landings", &Rewiring::n_landings)
        .def_readonly("n_missed_landings", &Rewiring::n_missed_landings)
        .def_readonly("largest_loosened", &Rewiring::largest_loosened)
        .def_readonly("n_moved_before_relabelling", &Rewiring::n_moved_before_relabelling);
    module.def("rewire", &rewire_graph, "graph"_a, "kept"_a, "n_proposals"_a, "seed"_a,
               "on_progress"_a);
    module.def(
        "count_edges_not_in",
        [](const Graph& graph, const Graph& other) {
            return without_gil([&] { return count_edges_not_in(graph, other); });
        },
        "graph"_a, "other"_a);
    module.def("work_per_edge", released(work_per_edge), "graph"_a);
    module.def("lone_cliques", released(lone_cliques), "graph"_a);
}

} // namespace cliquenet::bindings
