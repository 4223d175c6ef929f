#include "cliques/census.hpp"

#include <algorithm>
#include <mutex>
#include <stdexcept>
#include <string>
#include <vector>

#include "cliques/chordal.hpp"
#include "cliques/maximal_products.hpp"
#include "cliques/root_search.hpp"
#include "cliques/roots.hpp"
#include "cliques/sized_search.hpp"
#include "core/cpu.hpp"

namespace cliquenet {
namespace {

// Calls count(graph, roots, by_size) on each thread, and adds up what it returns and what it leaves
// in `by_size`. A step of a search adds little to such a word, so it cannot overflow.
template <class Count>
CountsBySize sum_over_threads(const Graph& graph, unsigned n_threads, Progress* progress,
                              Count count) {
    const RankedGraph ranked(graph);
    CountsBySize total;
    std::mutex total_lock;
    Roots(ranked, n_threads, progress).share([&](Roots::Queue& roots) {
        std::vector<Word> by_size;
        const CountsBySize more = count(ranked, roots, by_size);
        const std::scoped_lock lock(total_lock);
        total.add(more);
        for (std::size_t size = 1; size < by_size.size(); ++size) {
            total.add(size, by_size[size]);
        }
    });
    return total;
}

} // namespace

CountsBySize exact_census(const Graph& graph, unsigned n_threads, Progress* progress) {
    if (auto counts = chordal_census(graph, n_threads, progress)) {
        return *std::move(counts);
    }
    const auto count = [&](const RankedGraph& ranked, Roots::Queue& roots,
                           std::vector<Word>& by_size) {
        RootSearch search(ranked);
        MaximalProducts<SizeTally> products(n_threads);
        CountsBySize multiplied;
        by_size.resize(3);
        const auto settles = [&](const Enumerator::Node& node) {
            const SizeTally* tally = products.tally(node);
            if (tally != nullptr) {
                tally->add_to(multiplied, node.clique_size);
            }
            return tally != nullptr;
        };
        run_with_widest_code([&](auto code) {
            while (const auto root = roots.next()) {
                if (const std::size_t n = ranked.later(*root).size();
                    n < 2 && ranked.earlier(*root).empty()) {
                    ++by_size[n + 1]; // A leaf, of which sparse networks are full.
                } else if (search.start(*root)) {
                    products.start_root();
                    search.count(code, by_size, settles);
                }
            }
        });
        return multiplied;
    };
    return sum_over_threads(graph, n_threads, progress, count);
}

CountsBySize enumerated_census(const Graph& graph, unsigned n_threads, Progress* progress) {
    const auto count = [](const RankedGraph& ranked, Roots::Queue& roots,
                          std::vector<Word>& by_size) {
        SizedSearch search(ranked, 1);
        by_size.resize(ranked.degeneracy() + std::size_t{2});
        const SizedSearch::Visit visit = [&](std::size_t size) {
            ++by_size[size];
            return true;
        };
        while (const auto root = roots.next()) {
            if (search.start(*root)) {
                search.run(visit);
            }
        }
        return CountsBySize();
    };
    return sum_over_threads(graph, n_threads, progress, count);
}

CliqueCounts census(const Graph& graph, unsigned n_threads, Progress* progress) {
    CliqueCounts counts;
    exact_census(graph, n_threads, progress).for_each([&](std::size_t size, Words count) {
        if (count.size() > 1) {
            throw std::overflow_error("the network has 2^64 or more maximal cliques of size " +
                                      std::to_string(size));
        }
        counts[size] = count[0];
    });
    return counts;
}

std::optional<CliqueCounts> census_within(const Graph& graph, std::uint64_t max_cliques) {
    const RankedGraph ranked(graph);
    SizedSearch search(ranked, 1);
    CliqueCounts counts;
    std::uint64_t n_cliques = 0;
    const SizedSearch::Visit count = [&](std::size_t size) {
        ++counts[size];
        return ++n_cliques <= max_cliques;
    };
    for (Vertex root = 0; root < ranked.n_vertices(); ++root) {
        if (search.start(root) && !search.run(count)) {
            return std::nullopt;
        }
    }
    return counts;
}

} // namespace cliquenet
