// What must be the same on every platform.
#include <cmath>
#include <iostream>
#include <optional>
#include <string_view>
#include <utility>

#include "cliques/census.hpp"
#include "core/reals.hpp"
#include "decimation/decimation.hpp"
#include "decimation/surrogate.hpp"
#include "groups/regrouping.hpp"
#include "growth/growth.hpp"
#include "io/label_index.hpp"
#include "lookalike/lookalike.hpp"
#include "measure/mixing.hpp"
#include "measure/triangles.hpp"
#include "rewiring/adaptation.hpp"
#include "rewiring/draw.hpp"
#include "support.hpp"

namespace cliquenet {
namespace {

template <class Values> std::uint64_t digest(const Values& values) {
    return hash_of({reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes()});
}
std::uint64_t digest(const Graph& graph) {
    return digest(graph.offsets()) ^ digest(graph.all_neighbours());
}

// The numbers mean nothing. When a model changes, take the new ones from any one platform.
void a_seed_gives_the_same_network_everywhere(Random& /*random*/) {
    bool are_all_pinned = true;
    const auto pin = [&](std::string_view name, std::uint64_t pinned, const auto& made) {
        if (const std::uint64_t found = digest(made) % 1'000'000'000; found != pinned) {
            std::cout << "the digest of " << name << " is " << found << '\n';
            are_all_pinned = false;
        }
    };
    Random random(1);
    const CliqueCounts counts{{1, 2}, {2, 400}, {3, 200}, {4, 60}, {5, 20}, {6, 5}, {7, 2}};
    const Plan plan = Plan::with_random_overlaps(counts, random);
    const Graph real = grow(plan, 1, random).graph;
    pin("preferential growth", 104003682, real);
    pin("random growth", 892113083, grow(plan, 0, random).graph);
    pin("sublinear growth", 566971635, grow(plan, 0.5, random).graph);
    pin("superlinear growth", 401099005, grow(plan, 1.7, random).graph);
    pin("decimation", 104082829, decimate(disjoint_cliques(counts), {0, 200, 0.5}, random).graph);
    pin("a surrogate", 423392615, surrogate(real, 0, random, 2).graph);
    pin("a lookalike", 529584523, Lookalike(real, 7, random).graph(2));
    const auto [local, global] = clustering(real, 2);
    pin("the measures", 847859489, std::array{local, global, assortativity(real)});

    Progress progress;
    const Groups groups = gather_groups(real.all_neighbours());
    pin("regrouping", 652084, regroup(groups.view(), 20'000, random, progress).members);

    const Kept kept{true, true, false, {}, {0, 2, 400, 200, 60, 20, 5, 2}, {}};
    const Draw found =
        draw({real, {}, untuned(6)}, kept, {40'000, 1000, 1'000'000'000}, 1, progress);
    pin("the learned springs", 264083432, found.position.tuning.stiffness);
    pin("rewiring", 213002907, Graph(found.graph.value_or(Wiring{})));
    require(are_all_pinned);
}

void powers_agree_with_the_c_library(Random& random) {
    const auto is_near = [](double a, double b) { return std::abs(a - b) <= 3e-13 * b; };
    for (int i = 0; i < 10'000; ++i) {
        const double x = random.real_below(1400) - 700;
        require(is_near(exponential(x), std::exp(x)));
        const auto base = static_cast<double>(1 + random.below(1U << (1 + i % 31U)));
        const double exponent = random.real_below(60) - 30;
        require(is_near(power(base, exponent), std::pow(base, exponent)));
    }
    require(exponential(0) == 1 && exponential(-1e300) == 0 && std::isinf(exponential(1e300)));
}

void the_standard_wide_integer_agrees_with_the_compilers(Random& random) {
    const auto draw = [&] { return random.below(4) == 0 ? UINT64_MAX : random.bits(); };
    for (int i = 0; i < 10'000; ++i) {
        const std::array words{draw(), draw(), draw(), draw()};
        const auto results = [&]<class Integer>(Integer first) {
            const Integer product = first * words[1];
            const Integer mixed = product * words[2] + words[3] - first * words[3];
            return std::tuple(static_cast<std::uint64_t>(mixed >> 64U),
                              static_cast<std::uint64_t>(mixed >> 1U), mixed < product);
        };
        require(results(stand_in::Wide{words[0]}) == results(Wide{words[0]}));
    }
}

void common_bits_are_counted_in_rows_of_any_length(Random& random) {
    std::vector<std::uint64_t> a;
    std::vector<std::uint64_t> b;
    for (std::size_t n_common = 0; a.size() < 3000;) {
        require(count_common_bits(a.data(), b.data(), a.size()) == n_common);
        a.push_back(a.size() < 100 ? random.bits() : UINT64_MAX);
        b.push_back(random.bits());
        n_common += std::popcount(a.back() & b.back());
    }
}

void every_library_reads_the_same_reals(Random& /*random*/) {
    const auto read = [](std::string_view text, std::string_view rest = "") {
        double value = 0;
        return take_real(text, value) && text == rest ? std::optional(value) : std::nullopt;
    };
    require(read("0.1") == 0.1 && read("-.5e-3 7", " 7") == -0.0005 && read("5.") == 5);
    require(read("1e", "e") == 1 && read("0x10", "x10") == 0 && read("1,5", ",5") == 1);
    require(read("1e-310") == 1e-310 && read("9007199254740993") == 0x1p53);
    for (const char* text : {"", " 1", "+1", "-", ".", "inf", "nan", "1e999", "1e-999"}) {
        require(!read(text));
    }
}

} // namespace

Tests platform_tests() {
    return {a_seed_gives_the_same_network_everywhere, powers_agree_with_the_c_library,
            the_standard_wide_integer_agrees_with_the_compilers,
            common_bits_are_counted_in_rows_of_any_length, every_library_reads_the_same_reals};
}

} // namespace cliquenet
