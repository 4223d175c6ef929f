// Inner steps of the kernels, which only the tests call, to hold them against references.
#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "bindings/bindings.hpp"
#include "decimation/merge_judge.hpp"
#include "rewiring/rewiring.hpp"
#include "rewiring/stepper.hpp"

namespace cliquenet::bindings {
namespace {

// The judge's verdicts and recount, for the tests to hold against full recounts.
auto judge_merge(const Graph& start, Vertex u, Vertex v) {
    const MutableGraph graph(start);
    MergeJudge judge(graph);
    const bool keeps = judge.keeps_cliques(u, v);
    const bool far_apart = judge.are_far_apart(u, v);
    return std::tuple(keeps, far_apart, judge.recount(u, v).by_size());
}

// A chain that the tests take through chosen moves, step by step.
class Walk {
public:
    Walk(const Graph& start, const Kept& kept, const std::vector<std::string>& moves,
         std::uint64_t seed)
        : random_(seed), chain_(start, kept, random_), stepper_(chain_) {
        stepper_.restrict_to(moves);
    }

    // Puts springs on the sizes up to this one. The chain is then uniform whenever it is on target.
    void loosen(std::size_t size, double sigma) {
        chain_.restraint.springs.resize(size + 1, {.sigma = sigma, .wall = 1'000'000'000});
    }
    void limit_work(double usual_work) { chain_.usual_work = usual_work; }

    // With more than one draw, a step starts from the edge between the largest degrees, which is a
    // bias.
    std::size_t run(std::size_t n_steps, std::size_t n_draws) {
        const auto weight = [&graph = chain_.graph](End end) {
            return graph.degree(graph.owner(end)) * graph.degree(graph.far_vertex(end));
        };
        std::size_t n_accepted = 0;
        for (std::size_t step = 0; step < n_steps; ++step) {
            End end = chain_.random_end();
            for (std::size_t draw = 1; draw < n_draws; ++draw) {
                end = std::ranges::max(end, chain_.random_end(), {}, weight);
            }
            n_accepted += stepper_.step(end) == Verdict::accepted;
        }
        return n_accepted;
    }

    [[nodiscard]] Graph graph() const { return chain_.arena.graph_of(chain_.graph.edges()); }
    [[nodiscard]] std::vector<std::int64_t> offsets() const {
        std::vector<std::int64_t> by_size;
        by_size.reserve(chain_.restraint.springs.size());
        for (const Spring& spring : chain_.restraint.springs) {
            by_size.push_back(spring.offset);
        }
        return by_size;
    }

private:
    Random random_;
    Chain chain_;
    Stepper stepper_;
};

} // namespace

void bind_test_hooks(py::module_& module) {
    module.def("judge_merge", &judge_merge, "graph"_a, "u"_a, "v"_a);

    py::class_<Walk>(module, "Walk")
        .def(py::init<const Graph&, const Kept&, const std::vector<std::string>&, std::uint64_t>(),
             "graph"_a, "kept"_a, "moves"_a, "seed"_a)
        .def("loosen", &Walk::loosen, "size"_a, "sigma"_a = 1e9)
        .def("limit_work", &Walk::limit_work, "usual_work"_a)
        .def("run", &Walk::run, "n_steps"_a, "n_draws"_a = 1)
        .def("graph", &Walk::graph)
        .def("offsets", &Walk::offsets);
}

} // namespace cliquenet::bindings
