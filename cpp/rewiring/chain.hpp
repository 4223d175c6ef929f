// A Markov chain over the graphs that share a clique histogram, their degrees, their components,
// the edges between their classes, or any of these. docs/rewiring.md describes the method.
//
// The histogram may stray on springs. While the tuning stays as it is, the chain is reversible, and
// uniform among the graphs that it reaches with any one set of offsets.
#pragma once

#include "core/progress.hpp"
#include "rewiring/judge.hpp"
#include "rewiring/proposer.hpp"

namespace cliquenet {

// The ends of the edges are numbered in 32 bits.
inline constexpr std::size_t max_rewired_edges = (std::size_t{1} << 31) - 1;

struct Tally {
    std::uint64_t n_proposed = 0;
    std::uint64_t n_accepted = 0;
    std::uint64_t n_over_limit = 0; // Rejected because a recount would have taken too long.
};

using Tallies = std::array<Tally, Proposer::n_kinds>;

class Chain {
public:
    // Requires an edge.
    Chain(const Position& start, Kept kept, std::uint64_t seed, Progress& progress)
        : state(start, std::move(kept), seed), proposer(state, move), judge(state),
          progress_(progress) {}

    // The one loop. observe(verdict) follows each proposal, and returns whether to go on.
    template <class Observe> void run(Observe observe) {
        Verdict verdict{};
        do {
            verdict = proposer.propose() ? judge.judge(move) : Verdict::not_tried;
            if (verdict == Verdict::accepted) {
                judge.commit(move);
            }
            state.graph.charge(verdict == Verdict::not_tried ? work_to_propose : work_to_judge);
            Tally& tally = tallies[proposer.last_kind()];
            ++tally.n_proposed;
            tally.n_accepted += verdict == Verdict::accepted;
            tally.n_over_limit += verdict == Verdict::over_limit;
            if (work_done() >= next_checkpoint_) {
                progress_.done = work_done();
                next_checkpoint_ = work_done() + 16 * work_per_checkpoint;
                checkpoint();
            }
        } while (observe(verdict));
    }

    [[nodiscard]] Position position() const {
        return {state.arena.graph_of(state.graph.edges()), state.springs.offsets(), state.tuning};
    }
    [[nodiscard]] std::uint64_t work_done() const {
        return state.graph.work_done() + work_per_count * judge.work_done();
    }

    State state;
    Move move; // The last that was set out.
    Proposer proposer;
    Judge judge;
    Tallies tallies{};

private:
    static constexpr std::size_t work_to_propose = 32;
    static constexpr std::size_t work_to_judge = 128;
    static constexpr std::size_t work_per_count = 3;

    Progress& progress_;
    std::uint64_t next_checkpoint_ = 0;
};

} // namespace cliquenet
