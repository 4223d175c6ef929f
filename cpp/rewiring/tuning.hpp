// What a chain learns in its warm-up. It changes only the speed: while the record stays as it is,
// the chain is reversible.
#pragma once

#include <vector>

#include "rewiring/settings.hpp"

namespace cliquenet {

struct Tuning {
    // Sizes 2 to this may stray from their targets, each by Δ with the energy ½ kΔ² + θΔ.
    std::size_t largest_loose = 1;
    std::vector<double> stiffness = {0, 0}; // k, by size.
    std::vector<double> tilts = {0, 0};     // θ, by size.

    // The chance that a move is tried, by its depth: the most triangles of an edge that it takes or
    // gives. It never rises, and its last entry holds from there on.
    std::vector<double> sieve{1};
    std::uint32_t weak = 0;     // An edge in so few triangles is cheap to give up.
    double usual_work = 30'000; // Every recount may take this, and one in k may take k times it.
    double share_on_target = 0; // Of the steps. It is 0 unless the chain comes back by itself.
    int credit = 2; // A landing of all sizes at once earns one, or loses one. At 0 it is not tried.
};

} // namespace cliquenet
