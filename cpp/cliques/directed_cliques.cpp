#include "cliques/directed_cliques.hpp"

#include <array>
#include <mutex>
#include <numeric>

#include "core/cpu.hpp"
#include "core/intersector.hpp"
#include "core/parallel.hpp"

namespace cliquenet {
namespace {

using Word = std::uint64_t;
using Counts = std::vector<std::uint64_t>;

constexpr std::size_t most_words = 16;
constexpr std::size_t visits_per_search = 16; // Of a list, for the cost of a binary search in it.

class Targets {
public:
    Targets(const Graph& graph, Directions directions)
        : starts_(filled<std::uint64_t>(graph.n_vertices() + std::size_t{2}, 0)) {
        const auto for_each_arc = [&](auto visit) {
            std::size_t edge = 0;
            graph.for_each_edge([&](Vertex u, Vertex v) {
                if (directions[edge] != 2) {
                    visit(u, v);
                }
                if (directions[edge++] != 1) {
                    visit(v, u);
                }
            });
        };
        for_each_arc([&](Vertex from, Vertex) { ++starts_[from + 2]; });
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        targets_.resize(starts_.back());
        for_each_arc([&](Vertex from, Vertex to) { targets_[starts_[from + 1]++] = to; });
    }

    // In increasing order.
    [[nodiscard]] Vertices of(Vertex v) const {
        return {targets_.data() + starts_[v], targets_.data() + starts_[v + 1]};
    }

private:
    Buffer<std::uint64_t> starts_;
    Buffer<Vertex> targets_;
};

class Counter {
public:
    Counter(const Targets& targets, std::size_t n_vertices, std::size_t max_size)
        : targets_(targets), max_size_(max_size), intersector_(n_vertices) {}

    // Each of `next` may be the vertex of this number in an ordering.
    void extend(Vertices next, std::size_t size) {
        grow_to(counts, size + next.size() + 2);
        counts[size] += next.size();
        if (size == max_size_ || next.size() < 2) {
            return;
        }
        if (next.size() <= 64) {
            count_by_bits<1>(next, size);
        } else if (next.size() <= 256) {
            count_by_bits<4>(next, size);
        } else if (next.size() <= 64 * most_words) {
            count_by_bits<most_words>(next, size);
        } else {
            for (const Vertex v : next) {
                std::vector<Vertex> after;
                search_common(next, targets_.of(v),
                              [&](std::size_t i) { after.push_back(next[i]); });
                extend(after, size + 1);
            }
        }
    }

    Counts counts;

private:
    // Calls visit(i) for each next[i] among the targets, in time that the shorter list bounds.
    template <class Visit> void search_common(Vertices next, Vertices targets, Visit visit) {
        for (const Vertex w : next.size() < targets.size() ? next : targets) {
            const auto place = std::ranges::lower_bound(next, w);
            if (place != next.end() && *place == w && std::ranges::binary_search(targets, w)) {
                visit(place - next.begin());
            }
        }
        pacer_.advance(1 + std::min(next.size(), targets.size()));
    }

    template <std::size_t W> void count_by_bits(Vertices next, std::size_t size) {
        rows_.assign(next.size() * W, 0);
        intersector_.choose(next);
        for (std::size_t i = 0; i < next.size(); ++i) {
            const auto set = [row = &rows_[i * W]](std::size_t j) {
                row[j / 64] |= Word{1} << j % 64;
            };
            if (const Vertices targets = targets_.of(next[i]);
                targets.size() > visits_per_search * next.size()) {
                search_common(next, targets, set);
            } else {
                std::ranges::for_each(intersector_.positions_of(targets), set);
                pacer_.advance(1 + targets.size());
            }
        }
        run_on_best_cpu_path([&] {
            for (std::size_t i = 0; i < next.size(); ++i) {
                search<W>(&rows_[i * W], size + 1);
            }
        });
    }

    // Depth first, on a stack of the sets that may come next, each with those still to be tried.
    template <std::size_t W> void search(const Word* first, std::size_t size) {
        grow_to(stack_, 2 * W * (rows_.size() / W + 1));
        Word* top = stack_.data();
        std::copy_n(first, W, top);
        std::copy_n(first, W, top + W);
        counts[size] += count_common_bits(first, first, W);
        for (std::size_t depth = size; depth >= size && depth < max_size_;) {
            Word* untried = std::find_if(top + W, top + 2 * W, [](Word word) { return word != 0; });
            if (untried == top + 2 * W) {
                top -= depth-- > size ? 2 * W : 0;
                continue;
            }
            const Word* row = &rows_[(64 * (untried - top - W) + std::countr_zero(*untried)) * W];
            *untried &= *untried - 1;
            const std::size_t n_next = count_common_bits(top, row, W);
            counts[depth + 1] += n_next;
            if (n_next > 1 && depth + 1 < max_size_) {
                for (std::size_t word = 0; word < W; ++word) {
                    top[2 * W + word] = top[3 * W + word] = top[word] & row[word];
                }
                top += 2 * W;
                ++depth;
                pacer_.advance();
            }
        }
    }

    const Targets& targets_;
    std::size_t max_size_;
    Intersector intersector_;
    Buffer<Word> rows_;
    Buffer<Word> stack_;
    Pacer pacer_;
};

} // namespace

Counts directed_clique_counts(const Graph& graph, Directions directions, std::size_t max_size,
                              unsigned n_threads, Progress* progress) {
    const Targets targets(graph, directions);
    Counts totals{0, graph.n_vertices()};
    std::mutex mutex;
    share_tasks(max_size > 1 ? graph.n_vertices() : 0, n_threads, [&](TaskQueue& queue) {
        Counter counter(targets, graph.n_vertices(), max_size);
        while (const auto source = queue.next()) {
            counter.extend(targets.of(static_cast<Vertex>(*source)), 2);
            if (progress != nullptr) {
                progress->total = graph.n_vertices();
                ++progress->done;
            }
        }
        const std::scoped_lock lock(mutex);
        totals.resize(std::max(totals.size(), counter.counts.size()));
        std::ranges::transform(counter.counts, totals, totals.begin(), std::plus());
    });
    return totals;
}

} // namespace cliquenet
