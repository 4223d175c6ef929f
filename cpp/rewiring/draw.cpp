#include "rewiring/draw.hpp"

#include "rewiring/adaptation.hpp"
#include "rewiring/landing.hpp"

namespace cliquenet {
namespace {

// A chain that comes back by itself counts only its steps on target, so it ends there, and is
// exact. To stop at the first visit after a fixed time would favour the graphs around which the
// target is rare.
void roam(Chain& chain, std::uint64_t n_steps) {
    const double share = chain.state.tuning.share_on_target;
    if (share == 0) {
        chain.run([&](Verdict) { return --n_steps > 0; });
        return;
    }
    double n_visits = share * static_cast<double>(n_steps);
    double most_steps = std::max(1.5 * static_cast<double>(n_steps), Settings::steps_to_return);
    chain.run([&](Verdict) {
        n_visits -= chain.state.springs.is_on_target();
        return n_visits > 0 && --most_steps > 0;
    });
}

// Returns as land() does.
std::size_t bring_back(Chain& chain, int& credit, std::uint64_t patience) {
    const std::size_t all = chain.state.tuning.largest_loose;
    if (credit > 0 && all > Settings::largest_landed_together) {
        if (land(chain, all, std::min(patience, Settings::work_to_land_at_once)) == 0) {
            credit = std::min(credit + 1, Settings::most_credit);
            return 0;
        }
        --credit;
    }
    return land(chain, Settings::largest_landed_together, patience);
}

} // namespace

Draw draw(const Position& start, const Kept& kept, Stride stride, std::uint64_t seed,
          Progress& progress) {
    Chain chain(start, kept, seed, progress);
    State& state = chain.state;
    const std::uint64_t first_work = chain.work_done(); // It counts the triangles.
    Draw found;
    if (stride.n_adapting > 0) {
        found.n_regrown = adapt(chain, stride.n_adapting);
    }
    if (stride.n_steps > 0) {
        roam(chain, stride.n_steps);
    }
    found.position = chain.position();
    const std::uint64_t roaming_work = chain.work_done();
    if (!state.springs.is_on_target() && stride.patience > 0) {
        found.stalled_size = bring_back(chain, found.position.tuning.credit, stride.patience);
    }
    if (state.springs.is_on_target()) {
        // Two steps for each label, so that a chain of a few steps changes only a little.
        const std::uint64_t n_labels =
            kept.cliques ? stride.n_adapting / 2 + stride.n_steps / 2 : 0;
        found.graph =
            state.arena.relabelled_graph_of(state.graph, kept.degrees, n_labels, state.random);
    }
    found.tallies = chain.tallies;
    found.work = chain.work_done() - first_work;
    found.work_to_land = chain.work_done() - roaming_work;
    return found;
}

} // namespace cliquenet
