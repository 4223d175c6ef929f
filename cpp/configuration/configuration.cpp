#include "configuration/configuration.hpp"

#include <deque>
#include <numeric>
#include <optional>
#include <utility>

#include "configuration/packing.hpp"
#include "core/simplify.hpp"
#include "rewiring/chain_graph.hpp"

namespace cliquenet {
namespace {

constexpr unsigned sweeps_per_attempt = 12;

// The graph of the corners that do not clash.
class Assembly {
public:
    Assembly(const Pieces& pieces, Vertices degrees, Packing& packing)
        : pieces_(pieces), packing_(packing), graph_(degrees),
          first_end_(pieces.weights.size() + 1), ends_(pieces.ends.size()),
          states_(filled(pieces.weights.size(), State::waiting)) {
        first_end_[0] = 0;
        std::exclusive_scan(pieces.weights.begin(), pieces.weights.end(), first_end_.begin() + 1,
                            End{0});
        paced_for(ends_.size(), [&](std::size_t end) {
            ends_[first_end_[pieces.ends[end] + 1]++] = static_cast<End>(end);
        });
    }

    // Returns whether every corner has found a place.
    bool complete(Budget& budget, Random& random) {
        std::deque<Corner> waiting; // With some that no longer are.
        paced_for(states_.size(), [&](std::size_t i) {
            if (const auto corner = static_cast<Corner>(i); !join(corner)) {
                waiting.push_back(corner);
            }
        });
        for (std::size_t best = n_placed_, n_idle = 0; n_placed_ < ends_.size();) {
            const std::uint64_t work = graph_.work_done();
            const Corner corner = waiting.front();
            waiting.pop_front();
            if (states_[corner] == State::waiting && !push_in(corner, waiting)) {
                try_trade(corner, waiting, random);
            }
            budget.spend(256 + graph_.work_done() - work);
            n_idle = n_placed_ > best ? 0 : n_idle + 1;
            best = std::max(best, n_placed_);
            if (n_idle > patience(states_.size(), waiting.size())) {
                return false;
            }
        }
        return true;
    }

private:
    enum class State : std::uint8_t { waiting, joined, linked }; // The last only within join().

    [[nodiscard]] std::span<const End> ends_of(Corner corner) const {
        return {&ends_[first_end_[corner]], pieces_.weights[corner]};
    }
    [[nodiscard]] Corner far_corner(End end) const { return pieces_.ends[opposite(end)]; }

    // Unless it clashes: each new edge must be in just the triangles that it has in its piece.
    bool join(Corner corner) {
        const Vertex host = packing_.host(corner);
        linked_.clear();
        const bool fits = std::ranges::all_of(ends_of(corner), [&](End end) {
            const Corner far = far_corner(end);
            if (states_[far] == State::waiting) {
                return true;
            }
            const Vertex other = packing_.host(last_far_ = far);
            if (other == host || graph_.adjacent(host, other)) {
                return false;
            }
            graph_.find_common_neighbours(host, other, common_);
            const auto is_linked = [&](End side) {
                return states_[far_corner(side)] == State::linked;
            };
            if (common_.size() > linked_.size() ||
                (!common_.empty() &&
                 std::ssize(common_) != std::ranges::count_if(ends_of(far), is_linked))) {
                return false;
            }
            graph_.attach(end, host, other);
            states_[far] = State::linked;
            linked_.push_back(end);
            return true;
        });
        for (const End end : linked_) {
            states_[far_corner(end)] = State::joined;
            if (!fits) {
                graph_.detach(end);
            }
        }
        states_[corner] = fits ? State::joined : State::waiting;
        n_placed_ += fits ? pieces_.weights[corner] : 0;
        return fits;
    }

    void leave(Corner corner) {
        if (std::exchange(states_[corner], State::waiting) == State::joined) {
            n_placed_ -= pieces_.weights[corner];
            for (const End end : ends_of(corner)) {
                if (states_[far_corner(end)] == State::joined) {
                    graph_.detach(end);
                }
            }
        }
    }

    // Joins it in place of the far corners that clash, if together they are lighter.
    bool push_in(Corner corner, std::deque<Corner>& waiting) {
        moved_.clear();
        for (std::size_t weight = 0; !join(corner); leave(moved_.emplace_back(last_far_))) {
            weight += pieces_.weights[last_far_];
            if (weight >= pieces_.weights[corner]) {
                break;
            }
        }
        const Corner clashed = last_far_;
        std::ranges::copy_if(moved_, std::back_inserter(waiting),
                             [&](Corner each) { return !join(each); });
        last_far_ = clashed;
        return states_[corner] == State::joined;
    }

    // Makes a trade, and joins its corners where they fit.
    void exchange(const Trade& trade, const std::vector<Corner>& corners) {
        std::ranges::for_each(corners, [&](Corner corner) { leave(corner); });
        packing_.make(trade);
        std::ranges::for_each(corners, [&](Corner corner) { join(corner); });
    }

    // Either end of the edge that clashed may go, and more often the lighter.
    void try_trade(Corner corner, std::deque<Corner>& waiting, Random& random) {
        const std::size_t n_before = n_placed_;
        const std::size_t weight = pieces_.weights[corner];
        const bool is_own = random.below(weight + pieces_.weights[last_far_]) >= weight;
        const Corner own = is_own ? corner : last_far_;
        moved_.clear();
        if (packing_.set_out(trade_, {own, packing_.random_peer(own, random)}, 0)) {
            for (const auto& side : trade_.sides) {
                moved_.insert(moved_.end(), side.begin(), side.end());
            }
            exchange(trade_, moved_);
            if (n_placed_ < n_before) {
                std::swap(trade_.hosts[0], trade_.hosts[1]);
                exchange(trade_, moved_);
            }
        }
        std::erase(moved_, corner);
        moved_.push_back(corner);
        std::ranges::copy_if(moved_, std::back_inserter(waiting),
                             [&](Corner each) { return states_[each] == State::waiting; });
    }

    const Pieces& pieces_;
    Packing& packing_;
    ChainGraph graph_;
    Buffer<End> first_end_; // By corner.
    Buffer<End> ends_;
    Buffer<State> states_;
    std::size_t n_placed_ =
        0;                // Ends, so that trades leave light corners waiting, which fit easily.
    Corner last_far_ = 0; // After a failed join(), at the edge that clashed.
    Trade trade_;
    std::vector<Corner> moved_;
    std::vector<End> linked_;
    std::vector<Vertex> common_;
};

// The ends of the edges. It searches until it finds them, or until the budget is spent.
Buffer<Vertex> search(const CliqueCounts& counts, Vertices degrees, Budget& budget, Stage& stage,
                      Random& random) {
    std::optional<Overlaps> overlaps;
    for (unsigned attempt = 0, n_restarts = 0;; ++attempt) {
        if (!overlaps) {
            overlaps.emplace(counts, degrees, budget);
        }
        // A first attempt takes the first pieces that may fit. Later ones ease them further.
        for (unsigned sweep = 0; sweep < std::min(attempt, sweeps_per_attempt); ++sweep) {
            overlaps->sweep(false, random);
        }
        for (unsigned left = sweeps_per_attempt << std::min(n_restarts, 20U);
             left > 0 && !overlaps->fit(); --left) {
            overlaps->sweep(true, random);
        }
        if (!overlaps->fit()) {
            overlaps.reset();
            ++n_restarts;
            continue;
        }
        Pieces pieces = overlaps->pieces();
        budget.spend(32 * pieces.ends.size());
        Packing packing(pieces.weights, degrees, attempt % 4 / 3.0, random);
        stage = std::max(stage, Stage::packing);
        if (!packing.even_out(budget, random)) {
            continue;
        }
        stage = Stage::clashes;
        if (Assembly(pieces, degrees, packing).complete(budget, random)) {
            paced_for(pieces.ends.size(),
                      [&](std::size_t i) { pieces.ends[i] = packing.host(pieces.ends[i]); });
            return std::move(pieces.ends);
        }
    }
}

} // namespace

std::variant<Graph, Stage> configuration(const CliqueCounts& counts, Vertices degrees,
                                         double n_steps, Random& random) {
    std::vector<std::size_t> next(std::ranges::max(degrees) + std::size_t{2});
    paced_for(degrees.size(), [&](std::size_t v) { ++next[degrees[v]]; });
    std::exclusive_scan(next.rbegin(), next.rend(), next.rbegin(), std::size_t{0});
    Buffer<Vertex> original(degrees.size());
    Buffer<Vertex> falling(degrees.size());
    paced_for(degrees.size(), [&](std::size_t v) {
        falling[next[degrees[v]]] = degrees[v];
        original[next[degrees[v]]++] = static_cast<Vertex>(v);
    });

    Budget budget(n_steps);
    Stage stage = Stage::overlaps;
    try {
        Buffer<Vertex> ends = search(counts, falling, budget, stage, random);
        paced_for(ends.size(), [&](std::size_t i) { ends[i] = original[ends[i]]; });
        return simplify(degrees.size(), ends).first;
    } catch (const Budget::Spent&) {
        return stage;
    }
}

} // namespace cliquenet
