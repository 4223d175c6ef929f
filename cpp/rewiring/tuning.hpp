// What a chain learns in its warm-up. It changes only the speed: while the record stays as it is,
// the chain is reversible.
#pragma once

#include <cstdint>
#include <vector>

#include "rewiring/settings.hpp"

namespace cliquenet {

struct Tuning {
    // Sizes 2 to this may stray from their targets, by offsets Δ with the energy ½ ΔᵀKΔ + θᵀΔ.
    std::size_t largest_loose = 1;
    std::vector<double> stiffness = std::vector<double>(4); // K, by size and size.
    std::vector<double> tilts = std::vector<double>(2);     // θ, by size.

    // The chance that a move is tried, by its depth: the most triangles of an edge that it takes or
    // gives. It never rises, and its last entry holds from there on.
    std::vector<double> sieve{1};
    std::uint32_t weak = 0;     // An edge in so few triangles is cheap to give up.
    double usual_work = 30'000; // Every recount may take this, and one in k may take k times it.
    double share_on_target = 0; // Of the steps. It is 0 unless the chain comes back by itself.
};

} // namespace cliquenet
