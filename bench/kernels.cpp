// cliquenet_bench: times each kernel on one thread and verifies its result.
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <exception>
#include <iomanip>
#include <iostream>
#include <limits>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "cliques/listing.hpp"
#include "decimation/decimation.hpp"
#include "decimation/surrogate.hpp"
#include "growth/growth.hpp"
#include "measure/components.hpp"
#include "measure/diameter.hpp"
#include "measure/mean_path.hpp"
#include "measure/triangles.hpp"
#include "reference.hpp"
#include "rewiring/draw.hpp"

namespace cliquenet {
namespace {

// The verifiers of the measures are quadratic, and disjoint cliques take far more memory than
// grown ones, so those kernels run on at most this many cliques.
constexpr std::uint64_t max_measured_cliques = 10'000;
constexpr std::uint64_t max_edited_cliques = 100'000;

// The expected counts of the scale-free law, rounded down, with the remainder at size 2.
CliqueCounts scale_free(double alpha, std::uint64_t n_cliques) {
    const auto share = [&](std::size_t size) {
        return std::pow(static_cast<double>(size) / 2, -alpha);
    };
    const auto scale = static_cast<double>(n_cliques);
    std::size_t cutoff = 2;
    double total = 1;
    while (scale * share(cutoff + 1) >= total + share(cutoff + 1)) {
        total += share(++cutoff);
    }
    CliqueCounts counts{{2, n_cliques}};
    for (std::size_t size = 3; size <= cutoff; ++size) {
        counts[size] = static_cast<std::uint64_t>(scale * share(size) / total);
        counts[2] -= counts[size];
    }
    return counts;
}

class Benchmark {
public:
    Benchmark(double alpha, std::uint64_t seed, std::uint64_t repeats)
        : alpha_(alpha), seed_(seed), repeats_(repeats) {}

    bool run(std::uint64_t n_cliques) {
        std::cout << "kernel             cliques   best ms   ns/edge  result\n"
                  << std::fixed << std::setprecision(1);
        growth_and_cliques(n_cliques);
        measures(std::min(n_cliques, max_measured_cliques));
        edits(std::min(n_cliques, max_edited_cliques));
        return all_verified_;
    }

private:
    void prepare(std::uint64_t n_cliques) {
        n_cliques_ = n_cliques;
        counts_ = scale_free(alpha_, n_cliques);
        plan_ = Plan::with_overlap(counts_, max_vertices);
        Random random(seed_);
        graph_ = grow(plan_, 1, random).graph;
    }

    template <class Kernel, class Verify>
    void time(const char* name, const Graph& unit, Kernel kernel, Verify verify) {
        double best = std::numeric_limits<double>::infinity();
        bool verified = true;
        for (std::uint64_t i = 0; i < repeats_; ++i) {
            Random random(seed_ + i);
            const auto start = std::chrono::steady_clock::now();
            const auto result = kernel(random);
            best = std::min(
                best,
                std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
            verified = verified && verify(result);
        }
        all_verified_ = all_verified_ && verified;
        std::cout << std::left << std::setw(16) << name << std::right << std::setw(10) << n_cliques_
                  << std::setw(10) << best * 1e3 << std::setw(10)
                  << best * 1e9 / static_cast<double>(unit.n_edges())
                  << (verified ? "  ok\n" : "  MISMATCH\n") << std::flush;
    }

    void growth_and_cliques(std::uint64_t n_cliques) {
        prepare(n_cliques);
        const auto is_target = [&](const CliqueCounts& counts) { return counts == counts_; };
        for (const auto& rule :
             {std::pair("growth", 1.0), {"growth, k^0", 0.0}, {"growth, k^0.5", 0.5}}) {
            time(
                rule.first, graph_,
                [&](Random& random) { return grow(plan_, rule.second, random).graph; },
                [&](const Graph& graph) {
                    return graph.n_edges() == plan_.n_edges() && is_target(census(graph));
                });
        }
        time("census", graph_, [&](Random&) { return census(graph_); }, is_target);
        time("listing", graph_, [&](Random&) { return list_sizes(); }, is_target);
    }

    [[nodiscard]] CliqueCounts list_sizes() const {
        CliqueCounts counts;
        CliqueListing listing(graph_);
        for (auto batch = listing.next(4096); !batch.ends.empty(); batch = listing.next(4096)) {
            for (std::size_t start = 0; const std::size_t end : batch.ends) {
                ++counts[end - std::exchange(start, end)];
            }
        }
        return counts;
    }

    void measures(std::uint64_t n_cliques) {
        prepare(n_cliques);
        const Components components(graph_);
        const auto folded = [&] { return FoldedComponent(graph_, components.all_vertices()); };
        const reference::Paths paths = reference::paths(graph_, components.all_vertices());
        time(
            "clustering", graph_, [&](Random&) { return clustering(graph_, 1).mean_local; },
            [&](double found) { return std::abs(found - reference::clustering(graph_)) < 1e-9; });
        time(
            "mean path", graph_, [&](Random&) { return mean_path_length(folded(), 1); },
            [&](double found) { return std::abs(found - paths.mean_length) < 1e-9; });
        time(
            "diameter", graph_, [&](Random&) { return diameter(folded(), 1); },
            [&](std::size_t found) { return found == paths.diameter; });
    }

    void edits(std::uint64_t n_cliques) {
        prepare(n_cliques);
        const Graph disjoint = disjoint_cliques(counts_);
        time(
            "decimation", disjoint,
            [&](Random& random) {
                return decimate(disjoint, {disjoint.n_vertices() / 2, 10'000, 1}, random);
            },
            [&](const Decimation& result) {
                return census(result.graph) == counts_ &&
                       result.graph.n_vertices() + result.n_accepted == disjoint.n_vertices();
            });
        time(
            "rewiring", graph_,
            [&](Random& random) {
                Progress progress;
                const Stride sweep{0, graph_.n_edges(), 0};
                return draw({graph_, {}, {}}, {}, sweep, random.below(1000), progress)
                    .position.graph;
            },
            [&](const Graph& graph) {
                return census(graph) == counts_ && reference::same_degrees(graph, graph_);
            });
        time(
            "surrogate", graph_,
            [&](Random& random) { return surrogate(graph_, 0, random, 1).graph; },
            [&](const Graph& graph) {
                return census(graph) == counts_ && graph.n_edges() == graph_.n_edges();
            });
    }

    double alpha_;
    std::uint64_t seed_;
    std::uint64_t repeats_;
    std::uint64_t n_cliques_ = 0;
    CliqueCounts counts_;
    Plan plan_;
    Graph graph_;
    bool all_verified_ = true;
};

double argument(const std::string& text, const std::string& name, double above, double most) {
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    const bool is_valid = !text.empty() && *end == '\0' && value > above && value <= most;
    if (!is_valid || (name != "ALPHA" && value != std::floor(value))) {
        throw std::invalid_argument(name + " cannot be '" + text + "'");
    }
    return value;
}

} // namespace
} // namespace cliquenet

int main(int argc, char** argv) {
    using namespace cliquenet;
    try {
        const std::vector<std::string> words(argv + 1, argv + argc);
        if (words.size() != 4) {
            throw std::invalid_argument("four arguments are needed");
        }
        const double alpha = argument(words[0], "ALPHA", 1, 1000);
        const auto n_cliques = static_cast<std::uint64_t>(argument(words[1], "M", 0, max_vertices));
        const auto seed = static_cast<std::uint64_t>(argument(words[2], "SEED", -1, 0x1p53));
        const auto repeats = static_cast<std::uint64_t>(argument(words[3], "REPEATS", 0, 1e6));
        return Benchmark(alpha, seed, repeats).run(n_cliques) ? 0 : 1;
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what()
                  << "\nusage: cliquenet_bench ALPHA M SEED REPEATS, such as 2.6 1e6 1 3\n";
        return 2;
    }
}
