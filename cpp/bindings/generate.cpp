#include <cstdint>
#include <optional>
#include <tuple>

#include "bindings/bindings.hpp"
#include "generate/decimation.hpp"
#include "generate/degree_weights.hpp"
#include "generate/growth.hpp"
#include "generate/merge_judge.hpp"
#include "generate/rewiring.hpp"
#include "generate/surrogate.hpp"
#include "generate/swap_judge.hpp"

namespace cliquenet::bindings {
namespace {

// No overlap means random overlaps.
auto grow_counts(const CliqueCounts& counts, std::optional<Vertex> overlap, double exponent,
                 std::uint64_t seed, Vertex hub_degree) {
    Random random(seed);
    const Plan plan =
        overlap ? Plan::with_overlap(counts, *overlap) : Plan::with_random_overlaps(counts, random);
    Growth growth = grow(plan, exponent, random, hub_degree);
    return std::tuple(std::move(growth.graph), growth.work.n_hub_draws, growth.work.n_scanned);
}

auto decimate_graph(const Graph& start, std::size_t n_vertices, std::uint64_t patience,
                    double exponent, std::uint64_t seed) {
    Random random(seed);
    Decimation result = decimate(start, {n_vertices, patience, exponent}, random);
    return std::tuple(std::move(result.graph), result.n_attempts, result.n_accepted,
                      result.n_recounts);
}

auto rewire_graph(const Graph& start, std::uint64_t n_proposals, bool keep_cliques,
                  std::uint64_t seed) {
    Random random(seed);
    Rewiring result = rewire(start, n_proposals, keep_cliques, random);
    return std::tuple(std::move(result.graph), result.n_accepted, result.n_moved);
}

auto surrogate_of(const Graph& real, double exponent, std::uint64_t seed, unsigned n_threads) {
    Random random(seed);
    Surrogate result = surrogate(real, exponent, random, n_threads);
    return std::tuple(std::move(result.graph), result.n_regrown_edges, result.n_kept_components,
                      result.failure);
}

// The judges' verdicts and recounts, for the tests to hold against full recounts.
auto judge_merge(const Graph& start, Vertex u, Vertex v) {
    const MutableGraph graph(start);
    MergeJudge judge(graph);
    const bool keeps = judge.keeps_cliques(u, v);
    const bool far_apart = judge.are_far_apart(u, v);
    return std::tuple(keeps, far_apart, judge.recount(u, v).by_size());
}

auto judge_swap(const Graph& start, Vertex a, Vertex b, Vertex c, Vertex d) {
    MutableGraph graph(start);
    SwapJudge judge(graph);
    const bool keeps = judge.keeps_cliques({a, b, c, d});
    return std::pair(keeps, judge.recount({a, b, c, d}).by_size());
}

} // namespace

void bind_generate(py::module_& module) {
    module.attr("MAX_EXPONENT") = max_exponent;
    module.def("grow", released(grow_counts), "counts"_a, "overlap"_a, "exponent"_a, "seed"_a,
               "hub_degree"_a = default_hub_degree);
    module.def("disjoint_cliques", released(disjoint_cliques), "counts"_a);
    module.def("decimate", released(decimate_graph), "graph"_a, "n_vertices"_a, "patience"_a,
               "exponent"_a, "seed"_a);
    module.def("rewire", released(rewire_graph), "graph"_a, "n_proposals"_a, "keep_cliques"_a,
               "seed"_a);
    module.def("surrogate", released(surrogate_of), "graph"_a, "exponent"_a, "seed"_a,
               "n_threads"_a);
    module.def("judge_merge", &judge_merge, "graph"_a, "u"_a, "v"_a);
    module.def("judge_swap", &judge_swap, "graph"_a, "a"_a, "b"_a, "c"_a, "d"_a);

    module.attr("MAX_REGROWTHS") = max_regrowths;
    py::class_<RegrowthFailure>(module, "RegrowthFailure")
        .def_readonly("n_vertices", &RegrowthFailure::n_vertices)
        .def_readonly("n_edges", &RegrowthFailure::n_edges)
        .def_readonly("n_cliques", &RegrowthFailure::n_cliques)
        .def_readonly("n_dense_edges", &RegrowthFailure::n_dense_edges)
        .def_readonly("fewest_vertices", &RegrowthFailure::fewest_vertices);
}

} // namespace cliquenet::bindings
