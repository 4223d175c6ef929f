#include "configuration/packing.hpp"

#include <bit>
#include <numeric>
#include <utility>

namespace cliquenet {

Packing::Packing(Vertices weights, Vertices degrees, double chance_to_fill, Random& random)
    : weights_(weights), by_weight_(weights.size()), n_heavier_(degrees.front() + std::size_t{1}),
      corners_(weights.size()), first_on_(filled(degrees.size(), no_vertex)),
      room_(degrees.begin(), degrees.end()) {
    paced_for(weights.size(), [&](std::size_t corner) { ++n_heavier_[weights[corner] - 1]; });
    std::partial_sum(n_heavier_.rbegin(), n_heavier_.rend(), n_heavier_.rbegin());
    std::vector<std::size_t> next = n_heavier_;
    paced_for(weights.size(), [&](std::size_t corner) {
        by_weight_[next[weights[corner]]++] = static_cast<Corner>(corner);
    });

    Buffer<Vertex> slots;
    for (auto weight = static_cast<std::int32_t>(degrees.front()); weight > 0; --weight) {
        const auto own =
            Vertices(by_weight_)
                .subspan(n_heavier_[weight], n_heavier_[weight - 1] - n_heavier_[weight]);
        const std::size_t n_able =
            std::ranges::upper_bound(degrees, static_cast<Vertex>(weight), std::greater()) -
            degrees.begin();
        std::size_t n_first = 0;
        slots.clear();
        paced_for(own.empty() ? 0 : n_able, [&](std::size_t v) {
            slots.insert(slots.end(), std::max(room_[v], 0) / weight, static_cast<Vertex>(v));
            if (room_[v] == weight && random.real_below(1) < chance_to_fill) {
                std::swap(slots[n_first++], slots.back());
            }
        });
        while (slots.size() < own.size()) {
            slots.push_back(static_cast<Vertex>(random.below(n_able)));
        }
        paced_for(own.size(), [&](std::size_t i) {
            const std::size_t end = i < n_first ? n_first : slots.size();
            std::swap(slots[i], slots[i + random.below(end - i)]);
        });
        paced_for(own.size(), [&](std::size_t i) {
            std::swap(slots[i], slots[i + random.below(own.size() - i)]);
            put(own[i], slots[i]);
        });
    }
}

bool Packing::even_out(Budget& budget, Random& random) {
    std::vector<Vertex> misfits; // With some that no longer are.
    std::int64_t misfit = 0;
    paced_for(room_.size(), [&](std::size_t v) {
        misfits.insert(misfits.end(), room_[v] != 0, static_cast<Vertex>(v));
        misfit += std::abs(room_[v]);
    });
    const auto random_misfit = [&] {
        std::size_t i = random.below(misfits.size());
        for (; room_[misfits[i]] == 0; i = random.below(misfits.size())) {
            misfits[i] = misfits.back();
            misfits.pop_back();
        }
        Corner& first = first_on_[misfits[i]];
        first = first == no_vertex ? first : corners_[first].next;
        return misfits[i];
    };
    Trade trade;
    for (std::size_t n_idle = 0; misfit > 0; budget.spend(64)) {
        if (++n_idle > patience(weights_.size(), misfits.size())) {
            return false;
        }
        const Vertex u = random_misfit();
        const Vertex other = random_misfit();
        const Corner own =
            first_on_[u] != no_vertex ? first_on_[u] : by_weight_[random.below(by_weight_.size())];
        Corner partner = random.below(2) == 0 ? first_on_[other] : random_peer(own, random);
        const auto wanted = static_cast<std::int64_t>(random.below(std::abs(room_[u]) + 1)) *
                            (room_[u] < 0 ? 1 : -1);
        if (first_on_[u] == no_vertex || random.below(8) == 0) { // A corner comes for nothing.
            partner = partner == no_vertex ? own : partner;
            trade = {{{{}, {partner}}}, {u, host(partner)}, -std::int64_t{weights_[partner]}};
        } else if (partner == no_vertex || !set_out(trade, {own, partner}, wanted)) {
            continue;
        }
        const std::int64_t of_u = room_[u];
        const std::int64_t of_v = room_[trade.hosts[1]];
        const std::int64_t gain = std::abs(of_u) + std::abs(of_v) - std::abs(of_u + trade.surplus) -
                                  std::abs(of_v - trade.surplus);
        if (gain >= 0 && u != trade.hosts[1]) {
            misfits.insert(misfits.end(), of_v == 0 && trade.surplus != 0, trade.hosts[1]);
            make(trade);
            misfit -= gain;
            n_idle *= gain == 0;
        }
    }
    return true;
}

Corner Packing::random_peer(Corner corner, Random& random) const {
    const std::size_t n = by_weight_.size();
    const std::size_t first = n_heavier_[weights_[corner]];
    const std::size_t n_same = n_heavier_[weights_[corner] - 1] - first;
    const std::size_t reach = (std::size_t{1} << random.below(std::bit_width(n) + 1)) - 1;
    const std::size_t start = first - std::min(first, reach);
    return by_weight_[start + random.below(std::min(n, first + n_same + reach) - start)];
}

bool Packing::set_out(Trade& trade, std::array<Corner, 2> firsts, std::int64_t wanted) const {
    trade.hosts = {host(firsts[0]), host(firsts[1])};
    trade.surplus = std::int64_t{weights_[firsts[0]]} - weights_[firsts[1]];
    trade.sides[0].assign(1, firsts[0]);
    trade.sides[1].assign(1, firsts[1]);
    const std::size_t most = 4 + weights_[firsts[0]];
    while (trade.surplus != wanted) {
        const std::size_t side = trade.surplus > wanted;
        const Corner next = corners_[trade.sides[side].back()].next;
        if (next == firsts[side] || trade.sides[side].size() == most) {
            return false;
        }
        trade.sides[side].push_back(next);
        trade.surplus += (side == 0 ? 1 : -1) * std::int64_t{weights_[next]};
    }
    return trade.hosts[0] != trade.hosts[1];
}

void Packing::make(const Trade& trade) {
    for (std::size_t side = 0; side < 2; ++side) {
        for (const Corner corner : trade.sides[side]) {
            lift(corner);
            put(corner, trade.hosts[1 - side]);
        }
    }
}

void Packing::put(Corner corner, Vertex host) {
    const Corner next = std::exchange(first_on_[host], corner);
    const Corner previous =
        next == no_vertex ? corner : std::exchange(corners_[next].previous, corner);
    corners_[previous].next = corner;
    corners_[corner] = {host, previous, next == no_vertex ? corner : next};
    room_[host] -= static_cast<std::int32_t>(weights_[corner]);
}

void Packing::lift(Corner corner) {
    const auto [host, previous, next] = corners_[corner];
    corners_[previous].next = next;
    corners_[next].previous = previous;
    first_on_[host] = next == corner ? no_vertex : next;
    room_[host] += static_cast<std::int32_t>(weights_[corner]);
}

} // namespace cliquenet
