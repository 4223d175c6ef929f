#include <cstdint>
#include <map>
#include <string>

#include "bindings/bindings.hpp"
#include "measure/movement.hpp"
#include "rewiring/adaptation.hpp"
#include "rewiring/draw.hpp"
#include "rewiring/kind_moves.hpp"
#include "rewiring/plain_swaps.hpp"
#include "rewiring/survey.hpp"

namespace cliquenet::bindings {
namespace {

auto tallies_of(const Draw& draw) {
    std::map<std::string_view, std::array<std::uint64_t, 3>> by_name;
    for (std::size_t kind = 0; kind < Proposer::n_kinds; ++kind) {
        if (const Tally& tally = draw.tallies[kind]; tally.n_proposed > 0) {
            by_name[Proposer::name_of(kind)] = {tally.n_proposed, tally.n_accepted,
                                                tally.n_over_limit};
        }
    }
    return by_name;
}

auto swapped(const Wiring& start, std::uint64_t n_proposals, std::uint64_t seed) {
    Random random(seed);
    Swapped result = swap_plainly(start, n_proposals, random);
    return std::pair(std::move(result.graph), result.n_accepted);
}

Wiring stirred(const Wiring& start, const Kept& kept, std::uint64_t n_walks,
               std::uint64_t n_detours, std::uint64_t seed) {
    Random random(seed);
    Wiring turned = turn_cycles(start, n_walks, random);
    if (n_detours == 0) {
        return turned;
    }
    return take_detours(turned, kept, n_detours, random);
}

void bind_tuning(py::module_& module) {
    using Numbers = std::vector<double>;
    py::class_<Tuning>(module, "Tuning")
        .def(py::init<std::size_t, Numbers, Numbers, Numbers, std::uint32_t, double, double, int>(),
             "largest_loose"_a, "stiffness"_a, "tilts"_a, "sieve"_a, "weak"_a, "usual_work"_a,
             "share_on_target"_a, "credit"_a)
        .def("fields", [](const Tuning& tuning) {
            return py::dict(
                "largest_loose"_a = tuning.largest_loose, "stiffness"_a = tuning.stiffness,
                "tilts"_a = tuning.tilts, "sieve"_a = tuning.sieve, "weak"_a = tuning.weak,
                "usual_work"_a = tuning.usual_work, "share_on_target"_a = tuning.share_on_target,
                "credit"_a = tuning.credit);
        });
    module.def("untuned", &untuned, "largest_loose"_a);
}

void bind_draws(py::module_& module) {
    py::class_<Position>(module, "Position")
        .def(py::init<Wiring, Offsets, Tuning>(), "graph"_a, "offsets"_a, "tuning"_a)
        .def_readonly("graph", &Position::graph)
        .def_readonly("offsets", &Position::offsets)
        .def_readonly("tuning", &Position::tuning);
    py::class_<Draw>(module, "Draw")
        .def_readonly("graph", &Draw::graph)
        .def_readonly("position", &Draw::position)
        .def_readonly("work", &Draw::work)
        .def_readonly("work_to_land", &Draw::work_to_land)
        .def_readonly("stalled_size", &Draw::stalled_size)
        .def_readonly("n_regrown", &Draw::n_regrown)
        .def_property_readonly("tallies", &tallies_of);
    module.def(
        "draw",
        [](const Position& start, const Kept& kept, std::uint64_t n_adapting, std::uint64_t n_steps,
           std::uint64_t patience, std::uint64_t seed, const OnProgress& on_progress) {
            return with_progress(on_progress, [&](Progress& progress) {
                return draw(start, kept, {n_adapting, n_steps, patience}, seed, progress);
            });
        },
        "start"_a, "kept"_a, "n_adapting"_a, "n_steps"_a, "patience"_a, "seed"_a,
        "on_progress"_a = py::none());
}

} // namespace

void bind_rewiring(py::module_& module) {
    module.attr("MAX_REWIRED_EDGES") = max_rewired_edges;
    py::class_<Kept>(module, "Kept")
        .def(py::init<bool, bool, bool, std::vector<Vertex>, std::vector<double>, std::string>(),
             "cliques"_a, "degrees"_a, "components"_a, "classes"_a, "n_cliques"_a,
             "only_move"_a = "");
    py::class_<Wiring, Graph>(module, "Wiring")
        .def(py::init<Graph, EndKinds>(), "graph"_a, "kinds"_a)
        .def(py::init<Graph>(), "graph"_a)
        .def_readonly("kinds", &Wiring::kinds);
    py::implicitly_convertible<Graph, Wiring>();
    bind_tuning(module);
    bind_draws(module);
    module.def("swap_plainly", released(swapped), "graph"_a, "n_proposals"_a, "seed"_a);
    module.def("stir", released(stirred), "graph"_a, "kept"_a, "n_walks"_a, "n_detours"_a,
               "seed"_a);
    py::class_<Survey>(module, "Survey")
        .def_readonly("n_cliques", &Survey::n_cliques)
        .def_readonly("largest", &Survey::largest);
    module.def("survey", released(survey), "graph"_a, "work_per_edge"_a);
    module.def("count_edges_not_in", released(count_edges_not_in), "graph"_a, "other"_a);
    module.def("lone_cliques", released(lone_cliques), "graph"_a);
}

} // namespace cliquenet::bindings
