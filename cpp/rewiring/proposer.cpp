#include "rewiring/proposer.hpp"

#include "rewiring/edge_moves.hpp"

namespace cliquenet {
namespace {

struct Kind {
    std::string_view name;
    bool (*of_edges)(State&, End, Move&) = nullptr;
    bool (Twister::*of_blocks)(End) = nullptr;
};

struct Family {
    // By what is kept: nothing, the degrees, the cliques, both.
    std::array<std::size_t, 4> weights;
    std::array<Kind, 2> kinds;
    std::size_t firsts_per_second = 1;
};

const std::array<Family, Proposer::n_families> families{{
    {{0, 4, 4, 5}, {{{"swap", swap_far}, {"closing swap", swap_closing}}}},
    {{0, 0, 4, 5}, {{{"near swap", swap_near}}}},
    {{0, 0, 4, 20},
     {{{"informed opening", open_hole}, {"informed closing", close_hole}}},
     Settings::openings_per_closing},
    {{4, 0, 12, 0}, {{{"shift", shift_far}, {"closing shift", shift_closing}}}},
    {{0, 0, 12, 0}, {{{"near shift", shift_near}}}},
    {{0, 0, 2, 12}, {{{"twist", nullptr, &Twister::trade_far}}}},
    {{0, 0, 2, 4}, {{{"near twist", nullptr, &Twister::trade_near}}}},
    {{0, 0, 8, 0}, {{{"free twist", nullptr, &Twister::give_far}}}},
    {{0, 0, 4, 0}, {{{"near free twist", nullptr, &Twister::give_near}}}},
    {{0, 1, 0, 0}, {{{"curveball trade", trade_neighbours}}}},
}};

const Kind& kind_at(std::size_t kind) { return families[kind / 2].kinds[kind % 2]; }

} // namespace

std::string_view Proposer::name_of(std::size_t kind) { return kind_at(kind).name; }

Proposer::Proposer(State& state, Move& move) : state_(state), move_(move), twister_(state, move) {
    deal();
}

void Proposer::deal(std::size_t emphasis) {
    const Kept& kept = state_.kept;
    kinds_.clear();
    for (std::size_t family = 0; family < n_families; ++family) {
        std::size_t weight = kept.only_move.empty()
                                 ? families[family].weights[2 * kept.cliques + kept.degrees]
                                 : kept.only_move == name_of(2 * family);
        weight *= kind_at(2 * family).of_edges == open_hole ? emphasis : 1;
        // Without the cliques no triangle is counted, and a far move is its own reverse.
        const bool is_pair = kept.cliques && !name_of(2 * family + 1).empty();
        kinds_.insert(kinds_.end(), weight * families[family].firsts_per_second, 2 * family);
        kinds_.insert(kinds_.end(), is_pair ? weight : 0, 2 * family + 1);
    }
    const std::vector<double>& sieve = state_.tuning.sieve;
    for (std::size_t i = 0; i < max_depths_.size(); ++i) {
        const double luck = static_cast<double>(i) / static_cast<double>(max_depths_.size());
        const auto end = std::ranges::find_if(sieve, [&](double chance) { return chance <= luck; });
        max_depths_[i] =
            end == sieve.end() ? no_vertex : static_cast<Vertex>(end - sieve.begin() - 1);
    }
}

bool Proposer::propose() {
    const std::size_t card = state_.random.below(kinds_.size() * max_depths_.size());
    kind_ = kinds_[card / max_depths_.size()];
    move_.max_depth = max_depths_[card % max_depths_.size()];
    move_.max_weak =
        card % Settings::proposals_per_bold == 0 ? no_vertex : 2 * state_.tuning.weak + 1;
    const Kind& kind = kind_at(kind_);
    const End end = state_.random_end();
    const bool is_found = kind.of_edges != nullptr ? kind.of_edges(state_, end, move_)
                                                   : (twister_.*kind.of_blocks)(end);
    return is_found &&
           (!move_.is_twist || state_.arena.are_balanced(state_.graph, move_.ends, move_.u));
}

} // namespace cliquenet
