#include "rewiring/twist.hpp"

#include <cmath>

namespace cliquenet {

Twister::Twister(State& state, Move& move)
    : state_(state), graph_(state.graph), move_(move),
      is_member_(filled<std::uint8_t>(graph_.n_vertices(), 0)) {}

bool Twister::trade_far(End end) {
    const Vertex u = graph_.owner(end);
    return trade(u, graph_.owner(state_.arena.random_end(end, u, state_.random)));
}

bool Twister::trade_near(End end) {
    return trade(graph_.owner(end), state_.random_near(graph_.owner(end)));
}

// The side that is behind gives next. The reverse takes the same blocks in the same order, each
// from the other side, where it has a different number of rivals.
bool Twister::trade(Vertex u, Vertex v) {
    if (!begin(u, v)) {
        return false;
    }
    const std::size_t n_kept = n_shared() + graph_.adjacent(u, v);
    const std::array n_own{graph_.degree(u) - n_kept, graph_.degree(v) - n_kept};
    max_given_ = std::min({max_given_, n_own[0], n_own[1]});
    if (max_given_ == 0) {
        return false;
    }
    std::size_t side = state_.random.below(2);
    do {
        move_.odds *= static_cast<double>(n_own[side] - n_given_[side]) /
                      static_cast<double>(n_own[1 - side] - n_given_[side]);
        End seed = state_.random_end_at(pair_[side]);
        while (!is_free(graph_.far_vertex(seed), side)) {
            seed = state_.random_end_at(pair_[side]);
            graph_.charge(4);
        }
        if (!take_block(seed, side)) {
            return false;
        }
        side = n_given_[0] > n_given_[1];
    } while (n_given_[0] != n_given_[1]);
    return true;
}

// Any member's edge could have been drawn, before and after, so the proposal is symmetric.
bool Twister::give_far(End end) {
    return take_only_block(end, state_.arena.random_vertex(graph_.owner(end), state_.random));
}

// A walk finds the other vertex with a chance in inverse proportion to the degree at its start.
bool Twister::give_near(End end) {
    const Vertex u = graph_.owner(end);
    const Vertex v = state_.random_near(u);
    if (!take_only_block(end, v)) {
        return false;
    }
    const auto of_u = static_cast<double>(n_given_[0]);
    const auto of_v = static_cast<double>(n_given_[1]);
    const double forth = of_u / graph_.degree(u) + of_v / graph_.degree(v);
    const double back =
        of_u / (graph_.degree(v) + of_u - of_v) + of_v / (graph_.degree(u) - of_u + of_v);
    move_.odds = back / forth;
    return true;
}

// A twist and its reverse give the same numbers of edges, so the limit rejects both alike.
bool Twister::begin(Vertex u, Vertex v) {
    for (const Vertex w : members_) {
        is_member_[w] = 0;
    }
    members_.clear();
    pair_ = {u, v};
    n_given_ = {};
    const double limit = Settings::usual_gift / std::sqrt(1 - state_.random.real_below(1));
    max_given_ = static_cast<std::size_t>(std::min<double>(SizeChange::max_common, limit));
    if (!move_.begin_twist(state_, u, v)) {
        return false;
    }
    graph_.find_common_neighbours(u, v, move_.gaps[0].common);
    return true;
}

// Requires a neighbour of this side.
bool Twister::is_free(Vertex w, std::size_t side) const {
    return is_member_[w] == 0 && w != pair_[1 - side] && !graph_.adjacent(w, pair_[1 - side]);
}

bool Twister::take(End end, std::size_t side) {
    members_.push_back(graph_.far_vertex(end));
    is_member_[members_.back()] = 1;
    move_.ends.push_back(end);
    return ++n_given_[side] <= max_given_;
}

// Returns false as soon as a side would give too much.
bool Twister::take_block(End seed, std::size_t side) {
    // The apex of each triangle on the seed is shared, or else in the block.
    if (n_given_[side] + 1 + state_.triangles[seed] > max_given_ + n_shared()) {
        return false;
    }
    std::size_t next = members_.size();
    if (!take(seed, side)) {
        return false;
    }
    for (; next < members_.size(); ++next) {
        const Vertex member = members_[next];
        const End end = move_.ends[next];
        const std::size_t own = graph_.owner(end) == pair_[1];
        if ((state_.triangles[end] != 0 && !take_around(member, own)) ||
            !take_around(member, 1 - own)) {
            return false;
        }
    }
    return true;
}

// Takes the free neighbours of this side that are adjacent to the member.
bool Twister::take_around(Vertex member, std::size_t side) {
    graph_.find_common_neighbours(member, pair_[side], found_);
    return std::ranges::all_of(found_, [&](Vertex w) {
        return !is_free(w, side) || take(graph_.end_between(pair_[side], w), side);
    });
}

bool Twister::take_only_block(End seed, Vertex v) {
    return begin(graph_.owner(seed), v) && is_free(graph_.far_vertex(seed), 0) &&
           take_block(seed, 0);
}

} // namespace cliquenet
