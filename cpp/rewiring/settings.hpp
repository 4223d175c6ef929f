// Every constant by which the core tunes a chain. docs/rewiring.md has the method.
#pragma once

#include <cstddef>
#include <cstdint>

namespace cliquenet {

struct Settings {
    // No recount takes more than a few milliseconds, so Ctrl-C is heard.
    static constexpr double max_work = 2e6;
    // Beyond some ten microseconds for a proposal, a few costly moves crowd out many cheap ones.
    static constexpr double mean_work = 4000;
    // Less would not count the cliques of an edge in one triangle.
    static constexpr double least_work = 30;

    // A spring is so many usual steps wide. Narrower ones reject moves; wider ones mix no faster,
    // and take longer to land.
    static constexpr double steps_per_width = 1.5;
    // A spring stays narrow beside its count, or roaming graphs would be unlike exact ones.
    static constexpr double widths_per_count = 16;
    // Even so, a step of one clique must pass...
    static constexpr double least_width = 0.7;
    // ...and one of three should, by which a sparse graph crosses between its shapes...
    static constexpr double ample_width = 1.5;
    // ...so a rare size gets that too, for as long as one step in so many still ends on target.
    static constexpr double steps_per_visit = 1000;

    // How often the tilts could settle within one warm-up. Faster, and they would swing.
    static constexpr double relaxations = 16;
    // A size that can stray to one side only would be tilted until it never moved. This pull toward
    // no tilt leaves it off target about a quarter of the time.
    static constexpr double pull_on_target = 0.3;

    // Deep moves that succeed this much more seldom than the others are tried less often...
    static constexpr double hopeless_share = 0.1;
    // ...but never so seldom that a change of fortune would go unseen.
    static constexpr double least_chance = 0.03;
    // The share of the edges that count as weak. A dense network has almost none in no triangle.
    static constexpr double weak_share = 0.05;
    // One swap in so many may break two cliques at once.
    static constexpr std::size_t proposals_per_bold = 16;
    // Most openings draw a partner that is not weak, and end at once.
    static constexpr std::size_t openings_per_closing = 4;

    // A side of a twist may always give this many edges, and k times as many in one twist of k².
    static constexpr double usual_gift = 8;

    // A chain that comes back to its target so often in half a warm-up need not land...
    static constexpr std::uint64_t least_returns = 12;
    // ...unless its visits take half as long again as they should, and more than so many steps.
    static constexpr double steps_to_return = 3e5;

    // What a landing of all sizes at once may take, and the most credit that it can earn.
    static constexpr std::uint64_t work_to_land_at_once = 50'000'000;
    static constexpr int most_credit = 8;
    // A move that changes size 4 changes sizes 3 and 2 as well, so these land together.
    static constexpr std::size_t largest_landed_together = 4;
    // Informed swaps change the counts most, so a landing proposes them so many times as often.
    static constexpr std::size_t emphasis_to_land = 4;
    // To stop at the first hit would favour the graphs that are easy to enter.
    static constexpr std::uint64_t steps_on_target = 2048;
    // How soon a landing tilts a spring whose size stays off target. Faster, and sizes overshoot.
    static constexpr double steps_to_tilt = 2e4;
    // By no more than this, or a long wait would take as long to undo.
    static constexpr double most_tilt = 8;
    // Freezing a size leaves the next one fewer moves, so that must be within so many widths.
    static constexpr double nearness = 0.7;
};

} // namespace cliquenet
