#include <cstdint>
#include <optional>
#include <tuple>

#include "bindings/bindings.hpp"
#include "configuration/configuration.hpp"
#include "decimation/decimation.hpp"
#include "growth/degree_weights.hpp"
#include "growth/growth.hpp"

namespace cliquenet::bindings {
namespace {

// No overlap means random overlaps.
auto grow_counts(const CliqueCounts& counts, std::optional<Vertex> overlap, double exponent,
                 std::uint64_t seed, Vertex hub_degree, const OnProgress& on_progress) {
    Growth growth = with_progress(on_progress, [&](Progress& progress) {
        Random random(seed);
        const Plan plan = overlap ? Plan::with_overlap(counts, *overlap)
                                  : Plan::with_random_overlaps(counts, random);
        return grow(plan, exponent, random, progress, hub_degree);
    });
    return std::tuple(std::move(growth.graph), growth.work.n_hub_draws, growth.work.n_scanned);
}

std::variant<Graph, int> configured(const CliqueCounts& counts, Vertices degrees, double n_steps,
                                    std::uint64_t seed) {
    Random random(seed);
    auto found = configuration(counts, degrees, n_steps, random);
    if (const Stage* stage = std::get_if<Stage>(&found)) {
        return static_cast<int>(*stage);
    }
    return std::get<Graph>(std::move(found));
}

} // namespace

void bind_growth(py::module_& module) {
    module.attr("MAX_EXPONENT") = max_exponent;
    module.def("grow", grow_counts, "counts"_a, "overlap"_a, "exponent"_a, "seed"_a,
               "hub_degree"_a = default_hub_degree, "on_progress"_a = py::none());
    module.def("configuration", released(configured), "counts"_a, "degrees"_a, "n_steps"_a,
               "seed"_a);
    module.def("disjoint_cliques", released(disjoint_cliques), "counts"_a);
}

} // namespace cliquenet::bindings
