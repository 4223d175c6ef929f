#include "cliques/directed_cliques.hpp"

#include <array>
#include <mutex>
#include <numeric>
#include <stdexcept>

#include "cliques/memo.hpp"
#include "cliques/natural.hpp"
#include "core/cpu.hpp"
#include "core/intersector.hpp"
#include "core/parallel.hpp"

namespace cliquenet {
namespace {

using Counts = std::vector<std::uint64_t>;

constexpr std::size_t most_words = 16;
constexpr std::size_t visits_per_search = 16; // Of a list, for the cost of a binary search in it.

constexpr std::uint64_t steps_before_memo = 4096; // A short search meets few sets twice.

void add(Words terms, Word* sums) {
    for (std::size_t i = 0; i < terms.size(); ++i) {
        sums[i] += terms[i];
        if (sums[i] < terms[i]) {
            throw std::overflow_error(
                "there are 2^64 directed cliques of one size; lower max_size");
        }
    }
}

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
    Counter(const Targets& targets, std::size_t n_vertices, std::size_t max_size,
            unsigned n_threads)
        : targets_(targets), max_size_(max_size), intersector_(n_vertices), memo_(n_threads) {}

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
        n_steps_ = 0;
        search(BitSet<W>::all_below(next.size()), next.size(), max_size_ - size, &counts[size + 1]);
    }

    // Adds the orderings of 2, 3 … vertices of the set to so many counts at most.
    template <std::size_t W>
    CLIQUENET_NOINLINE void search(const BitSet<W>& set, std::size_t n_members,
                                   std::size_t n_counts, Word* sums) {
        n_counts = std::min(n_counts, n_members - 1);
        if (++n_steps_ == steps_before_memo) {
            memo_.clear();
        }
        if (n_steps_ < steps_before_memo || n_counts < 3) {
            branch(set, n_counts, sums);
            return;
        }
        std::array<Word, W + 1> key{n_counts};
        std::ranges::copy(set.words(), key.begin() + 1);
        if (const auto known = memo_.find(key)) {
            add(*known, sums);
            return;
        }
        Counts own(n_counts);
        branch(set, n_counts, own.data());
        memo_.store(key, without_leading_zeros(own));
        add(own, sums);
    }

    template <std::size_t W> void branch(const BitSet<W>& set, std::size_t n_counts, Word* sums) {
        pacer_.advance();
        run_on_best_cpu_path([&] {
            set.for_each([&](std::size_t i) {
                BitSet<W> next(Words(&rows_[i * W], W));
                const std::size_t n_next = (next &= set).size();
                add(Words(std::array{Word{n_next}}), sums);
                if (n_next > 1 && n_counts > 1) {
                    search(next, n_next, n_counts - 1, sums + 1);
                }
            });
        });
    }

    const Targets& targets_;
    std::size_t max_size_;
    Intersector intersector_;
    Buffer<Word> rows_;
    Memo memo_;
    std::uint64_t n_steps_ = 0; // On these rows.
    Pacer pacer_;
};

} // namespace

Counts directed_clique_counts(const Graph& graph, Directions directions, std::size_t max_size,
                              unsigned n_threads, Progress* progress) {
    const Targets targets(graph, directions);
    Counts totals{0, graph.n_vertices()};
    std::mutex mutex;
    share_tasks(max_size > 1 ? graph.n_vertices() : 0, n_threads, [&](TaskQueue& queue) {
        Counter counter(targets, graph.n_vertices(), max_size, n_threads);
        while (const auto source = queue.next()) {
            counter.extend(targets.of(static_cast<Vertex>(*source)), 2);
            if (progress != nullptr) {
                progress->total = graph.n_vertices();
                ++progress->done;
            }
        }
        const std::scoped_lock lock(mutex);
        totals.resize(std::max(totals.size(), counter.counts.size()));
        add(counter.counts, totals.data());
    });
    return totals;
}

} // namespace cliquenet
