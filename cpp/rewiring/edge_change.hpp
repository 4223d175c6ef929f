// The change that a few edges make to the number of maximal cliques of each size.
//
// Adding uv gains {u, v} ∪ Q for each maximal clique Q of the common neighbours, and loses {u} ∪ Q
// and {v} ∪ Q where those were maximal. Removal is the reverse. The Q are found by Bron and
// Kerbosch's search with Tomita's pivot, on a bit matrix of the common neighbours.
//
// The work of a count depends only on the subgraph of the common neighbours, which is the same for
// an edge that comes and for that edge when it goes. So a limit on it rejects a move and its
// reverse alike, and leaves a chain reversible.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "rewiring/chain_graph.hpp"

namespace cliquenet {

// A change in the number of maximal cliques of each size.
class SizeChange {
public:
    static constexpr std::size_t max_common = 1024; // The most common neighbours that are counted.
    static constexpr std::size_t max_size = max_common + 2;

    void clear() {
        std::fill_n(by_size_.begin(), n_sizes_, 0);
        n_sizes_ = 0;
    }
    void add(std::size_t size, std::int64_t count) {
        by_size_[size] += count;
        n_sizes_ = std::max(n_sizes_, size + 1);
    }
    // Up to the largest size that was touched, even if its gains and losses cancel.
    [[nodiscard]] std::span<const std::int64_t> by_size() const {
        return {by_size_.data(), n_sizes_};
    }
    // The largest size whose count changes, or 0.
    [[nodiscard]] std::size_t largest() const {
        std::size_t n = n_sizes_;
        while (n > 1 && by_size_[n - 1] == 0) {
            --n;
        }
        return std::max<std::size_t>(n, 1) - 1;
    }

private:
    std::array<std::int64_t, max_size + 1> by_size_{};
    std::size_t n_sizes_ = 0;
};

// An edge that the graph does not have.
struct Gap {
    Vertex u = 0;
    Vertex v = 0;
    std::vector<Vertex> common;
};

class EdgeChange {
public:
    enum class Outcome : std::uint8_t { counted, over_limit, too_large };

    enum class Terms : std::uint8_t { gains, gains_and_losses };

    explicit EdgeChange(const ChainGraph& graph, Terms terms = Terms::gains_and_losses)
        : graph_(graph), terms_(terms) {}

    // Starts from no change, with this much work for the edges to come. A unit takes a few
    // nanoseconds.
    void reset(std::uint64_t work_limit) {
        change_.clear();
        work_limit_ = work_done_ + work_limit;
    }

    // Adds `sign` times the change that filling the gap makes. Gives up at a clique above max_size.
    Outcome count(Gap& gap, int sign, std::size_t max_size = SizeChange::max_size) {
        if (gap.common.empty()) {
            change_.add(2, sign);
            change_.add(1, std::int64_t{-sign} *
                               ((graph_.degree(gap.u) == 0) + (graph_.degree(gap.v) == 0)));
            return Outcome::counted;
        }
        return count_cliques(gap, sign, max_size);
    }

    [[nodiscard]] const SizeChange& change() const { return change_; }
    [[nodiscard]] std::uint64_t work_done() const { return work_done_; } // Over all resets.

private:
    template <std::size_t W> class Search;

    Outcome count_cliques(Gap& gap, int sign, std::size_t max_size);

    const ChainGraph& graph_;
    Terms terms_;
    SizeChange change_;
    std::uint64_t work_done_ = 0;
    std::uint64_t work_limit_ = 0;
    Buffer<ChainGraph::Word> matrix_;
    std::array<Vertex, SizeChange::max_common> members_{};
};

} // namespace cliquenet
