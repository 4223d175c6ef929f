#include "cliques/census.hpp"

#include <algorithm>
#include <mutex>
#include <vector>

#include "cliques/root_search.hpp"
#include "core/cpu.hpp"
#include "core/parallel.hpp"

namespace cliquenet {
namespace {

// Adds one root's cliques to `counts` and returns how many there were.
std::uint64_t count_root(RootSearch& search, Vertex root, std::vector<std::uint64_t>& counts) {
    std::uint64_t n_cliques = 0;
    if (search.start(root)) {
        search.run([&](std::size_t size) {
            ++counts[size];
            ++n_cliques;
            return true;
        });
    }
    return n_cliques;
}

} // namespace

CliqueCounts census(const Graph& graph, unsigned n_threads, CensusProgress* progress) {
    const RankedGraph ranked(graph);
    const std::size_t n_roots = ranked.n_vertices();
    // The costly roots are neighbours in the order, so every task takes short runs of them.
    const std::size_t roots_per_task = std::clamp<std::size_t>(n_roots / 4096, 1, 16);
    const std::size_t n_tasks = (n_roots + roots_per_task - 1) / roots_per_task;

    CliqueCounts total;
    std::mutex total_lock;
    share_tasks(n_tasks, n_threads, [&](TaskQueue& queue) {
        RootSearch search(ranked);
        std::vector<std::uint64_t> counts;
        while (const auto task = queue.next()) {
            // Dense cores come last in the order. Starting there leaves small tasks for the end.
            const std::size_t end = n_roots - *task * roots_per_task;
            const std::size_t begin = end - std::min(end, roots_per_task);
            std::uint64_t n_cliques = 0;
            for (auto root = static_cast<Vertex>(begin); root < end; ++root) {
                counts.resize(std::max(counts.size(), ranked.later(root).size() + 2));
                n_cliques += run_on_best_cpu_path([&] { return count_root(search, root, counts); });
            }
            if (progress != nullptr) {
                progress->n_roots += end - begin;
                progress->n_cliques += n_cliques;
            }
        }
        const std::scoped_lock lock(total_lock);
        for (std::size_t size = 1; size < counts.size(); ++size) {
            if (counts[size] != 0) {
                total[size] += counts[size];
            }
        }
    });
    return total;
}

} // namespace cliquenet
