#include "rewiring/landing.hpp"

#include <cmath>

namespace cliquenet {
namespace {

constexpr std::uint64_t steps_per_look = 16; // A look costs as much as a step.

// Tightens the springs from `lowest` up, and runs until those sizes have stayed on target a while.
void land_from(Chain& chain, std::size_t lowest, const Tuning& roaming, std::uint64_t deadline) {
    Tuning& tuning = chain.state.tuning;
    const Springs& springs = chain.state.springs;
    for (std::size_t size = lowest; size <= tuning.largest_loose; ++size) {
        tuning.stiffness[size] = std::max(tuning.stiffness[size], power(Settings::least_width, -2));
    }
    const double near =
        std::max(1.0, Settings::nearness / std::sqrt(roaming.stiffness[lowest - 1]));
    std::uint64_t n_steps = 0;
    std::uint64_t n_on_target = 0;
    chain.run([&](Verdict) {
        if (++n_steps % steps_per_look != 0) {
            return true;
        }
        for (std::size_t size = 2; size <= tuning.largest_loose; ++size) {
            const double pushed = tuning.tilts[size] - roaming.tilts[size] +
                                  springs.pull(size) * steps_per_look / Settings::steps_to_tilt;
            tuning.tilts[size] =
                roaming.tilts[size] + std::clamp(pushed, -Settings::most_tilt, Settings::most_tilt);
        }
        const bool is_near = static_cast<double>(std::abs(springs.offsets()[lowest - 1])) <= near;
        n_on_target += is_near && springs.is_exact_from(lowest) ? steps_per_look : 0;
        return n_on_target < Settings::steps_on_target && chain.work_done() < deadline;
    });
}

} // namespace

std::size_t land(Chain& chain, std::size_t together, std::uint64_t patience) {
    const Tuning roaming = chain.state.tuning;
    const std::uint64_t deadline = chain.work_done() + patience;
    std::size_t& top = chain.state.tuning.largest_loose;
    std::size_t stalled_size = 0;
    chain.proposer.deal(Settings::emphasis_to_land);
    while (top > 1 && stalled_size == 0) {
        const std::size_t lowest = top <= together ? 2 : top;
        land_from(chain, lowest, roaming, deadline);
        stalled_size = chain.state.springs.is_exact_from(lowest) ? 0 : top;
        top = lowest - 1;
    }
    chain.state.tuning = roaming;
    return stalled_size;
}

} // namespace cliquenet
