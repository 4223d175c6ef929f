#include "measure/mean_path.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/cpu.hpp"
#include "core/parallel.hpp"
#include "measure/breadth_first.hpp"
#include "measure/wide_search.hpp"

namespace cliquenet {
namespace {

// The total weight of any subset of a batch of sources, in a few population counts: one for the
// least weight, and one for each binary digit of what the others weigh beyond it.
class SourceWeights {
public:
    SourceWeights(Vertices sources, const Buffer<Vertex>& weights) {
        const auto [least, most] =
            std::ranges::minmax(sources, {}, [&](Vertex v) { return weights[v]; });
        least_ = weights[least];
        digits_.resize(std::bit_width(weights[most] - least_), SourceSet{});
        for (std::size_t i = 0; i < sources.size(); ++i) {
            for (std::uint64_t rest = weights[sources[i]] - least_; rest != 0; rest &= rest - 1) {
                digits_[std::countr_zero(rest)].insert(i);
            }
        }
    }

    [[nodiscard]] std::uint64_t of(const SourceSet& subset) const {
        std::uint64_t total = least_ * subset.size();
        for (std::size_t digit = 0; digit < digits_.size(); ++digit) {
            total += subset.n_shared(digits_[digit]) << digit;
        }
        return total;
    }

private:
    std::uint64_t least_ = 0;
    Buffer<SourceSet> digits_;
};

// Most batches then have a single weight.
Buffer<Vertex> by_weight(const Buffer<Vertex>& weights) {
    Buffer<Vertex> order;
    order.reserve(weights.size());
    static constexpr Vertex n_classes = 8;
    for (Vertex weight = 1; weight <= n_classes; ++weight) {
        paced_for(weights.size(), [&](std::size_t v) {
            if (std::min(weights[v], n_classes) == weight) {
                order.push_back(static_cast<Vertex>(v));
            }
        });
    }
    return order;
}

} // namespace

double mean_path_length(const FoldedComponent& component, unsigned n_threads) {
    const Buffer<Vertex> sources = by_weight(component.weights);
    std::vector<__uint128_t> steps(n_batches(sources.size()));
    share_tasks(steps.size(), n_threads, [&](TaskQueue& queue) {
        WideSearch search(component.core);
        while (const auto task = queue.next()) {
            const Vertices batch = batch_of(sources, *task);
            const SourceWeights source_weights(batch, component.weights);
            steps[*task] = run_on_best_cpu_path([&] {
                __uint128_t sum = 0;
                search.run(batch, [&](Vertex v, std::uint64_t distance, const SourceSet& arrived) {
                    const std::uint64_t weighted = distance * component.weights[v];
                    sum += __uint128_t{weighted} * source_weights.of(arrived);
                });
                return sum;
            });
        }
    });
    const __uint128_t total =
        std::accumulate(steps.begin(), steps.end(), __uint128_t{0}) / 2 + component.tree_steps;
    return static_cast<double>(static_cast<long double>(total) / n_pairs(component.n_vertices));
}

double mean_path_work(const FoldedComponent& component) {
    const Graph& core = component.core;
    Buffer<std::uint8_t> seen = filled<std::uint8_t>(core.n_vertices(), 0);
    Buffer<Vertex> queue(core.n_vertices() + std::size_t{1});
    Pacer pacer;
    std::size_t depth = 0;
    breadth_first(core, 0, seen, queue, pacer, [&](Vertex, Vertex distance) { depth = distance; });
    return static_cast<double>(core.n_edges()) * core.n_vertices() *
           static_cast<double>(std::min(depth, SourceSet::capacity));
}

std::vector<std::uint64_t> distance_sums(const Graph& graph, Vertices sources, unsigned n_threads) {
    std::vector<std::uint64_t> sums(sources.size());
    share_tasks(n_batches(sources.size()), n_threads, [&](TaskQueue& queue) {
        WideSearch search(graph);
        while (const auto task = queue.next()) {
            std::uint64_t* batch_sums = &sums[*task * SourceSet::capacity];
            run_on_best_cpu_path([&] {
                search.run(batch_of(sources, *task), [&](Vertex, Vertex distance,
                                                         const SourceSet& arrived) {
                    arrived.for_each([&](std::size_t source) { batch_sums[source] += distance; });
                });
            });
        }
    });
    return sums;
}

} // namespace cliquenet
