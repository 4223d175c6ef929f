#include "rewiring/plain_swaps.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

#include "core/cpu.hpp"
#include "core/edge_set.hpp"

namespace cliquenet {
namespace {

constexpr std::size_t batch = 32;

Edge upward(Edge edge) { return {std::min(edge.u, edge.v), std::max(edge.u, edge.v)}; }

// Swaps among edges whose ends u are of one kind, a batch at a time: its edges are fetched, then
// their places in the set, and then the swaps are made. Returns how many were accepted.
std::uint64_t swap_among(std::span<Edge> edges, bool may_turn, std::uint64_t n_proposals,
                         EdgeSet& present, Random& random) {
    struct Proposal {
        Edge* first;
        Edge* second;
        int turn; // 32 reverses the second edge.
        std::array<Edge, 2> old_edges, new_edges;
        std::array<EdgeSet::Hashed, 4> hashed;
    };
    const auto set_out = [&](Proposal& swap) {
        swap.old_edges = {*swap.first, *swap.second};
        const auto [a, b] = *swap.first;
        const auto [c, d] =
            std::bit_cast<Edge>(std::rotl(std::bit_cast<std::uint64_t>(*swap.second), swap.turn));
        swap.new_edges = {Edge{a, d}, Edge{c, b}};
        swap.hashed = {present.hashed({a, b}), present.hashed({c, d}), present.hashed({a, d}),
                       present.hashed({c, b})};
    };
    std::array<Proposal, batch> room; // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::uint64_t n_accepted = 0;
    for (std::uint64_t done = 0; done < n_proposals; done += batch) {
        const std::span swaps(room.data(), std::min<std::size_t>(batch, n_proposals - done));
        for (Proposal& swap : swaps) {
            prefetch(swap.first = &edges[random.below(edges.size())]);
            const std::uint64_t end = random.below(2 * edges.size());
            prefetch(swap.second = &edges[end / 2]);
            swap.turn = static_cast<int>(32 * (end & std::uint64_t{may_turn}));
        }
        for (Proposal& swap : swaps) {
            set_out(swap);
            std::ranges::for_each(swap.hashed, [&](const auto& edge) { present.fetch_tags(edge); });
            present.fetch_keys(swap.hashed[2]);
            present.fetch_keys(swap.hashed[3]);
        }
        for (Proposal& swap : swaps) {
            if (std::memcmp(swap.first, swap.old_edges.data(), sizeof(Edge)) != 0 ||
                std::memcmp(swap.second, &swap.old_edges[1], sizeof(Edge)) != 0) [[unlikely]] {
                set_out(swap); // An earlier swap has changed them.
            }
            const auto [ad, cb] = swap.new_edges;
            if (ad.u != ad.v && cb.u != cb.v && !present.contains(swap.hashed[2]) &&
                !present.contains(swap.hashed[3])) {
                present.erase(swap.hashed[0]);
                present.erase(swap.hashed[1]);
                present.insert(swap.hashed[2]);
                present.insert(swap.hashed[3]);
                *swap.first = may_turn ? upward(ad) : ad;
                *swap.second = may_turn ? upward(cb) : cb;
                ++n_accepted;
            }
        }
    }
    return n_accepted;
}

// The edges by the lower kind of their ends, which is at u, and the kinds of those ends.
std::pair<Buffer<Edge>, Buffer<EndKind>> by_kind(const Wiring& wiring) {
    Buffer<Edge> edges;
    edges.reserve(wiring.n_edges());
    wiring.for_each_edge([&](Vertex u, Vertex v) { edges.push_back({u, v}); });
    const EndKinds given = wiring.kinds;
    if (given.empty()) {
        return {std::move(edges), Buffer<EndKind>()};
    }
    Buffer<std::size_t> places(std::ranges::max(given) + std::size_t{2}, 0);
    paced_for(edges.size(),
              [&](std::size_t e) { ++places[std::min(given[2 * e], given[2 * e + 1]) + 1]; });
    std::partial_sum(places.begin(), places.end(), places.begin());
    Buffer<Edge> sorted(edges.size());
    Buffer<EndKind> kinds(given.size());
    paced_for(edges.size(), [&](std::size_t e) {
        const auto [low, high] = std::minmax(given[2 * e], given[2 * e + 1]);
        const std::size_t place = places[low]++;
        sorted[place] = low == given[2 * e] ? edges[e] : Edge{edges[e].v, edges[e].u};
        kinds[2 * place] = low;
        kinds[2 * place + 1] = high;
    });
    return {std::move(sorted), std::move(kinds)};
}

} // namespace

// Swaps of different kinds stand in each other's way, so the kinds take turns, each by its number.
Swapped swap_plainly(const Wiring& start, std::uint64_t n_proposals, Random& random) {
    auto sorted = by_kind(start);
    Buffer<Edge>& edges =
        sorted.first; // Not a structured binding, which older clangs cannot capture.
    const Buffer<EndKind>& kinds = sorted.second;
    const std::uint64_t n = edges.size();
    EdgeSet present(n);
    std::vector<std::uint64_t> firsts{0};
    paced_for(n, [&](std::size_t e) {
        const EdgeSet::Hashed later =
            present.hashed(edges[std::min<std::size_t>(e + batch, n - 1)]);
        present.fetch_tags(later);
        present.fetch_keys(later);
        present.insert(present.hashed(edges[e]));
        if (e + 1 == n || (!kinds.empty() && kinds[2 * e] != kinds[2 * e + 2])) {
            firsts.push_back(e + 1);
        }
    });
    std::uint64_t n_accepted = 0;
    const std::uint64_t turn = std::min<std::uint64_t>(work_per_checkpoint, 256 + n);
    for (std::uint64_t done = 0; done < n_proposals; done += turn) {
        const std::uint64_t n_steps = std::min(n_proposals - done, turn);
        const std::uint64_t rounding = kinds.empty() ? 0 : random.below(n);
        for (std::size_t i = 0; i + 1 < firsts.size(); ++i) {
            const bool may_turn = kinds.empty() || kinds[2 * firsts[i]] == kinds[2 * firsts[i] + 1];
            const std::uint64_t n_own =
                (n_steps * firsts[i + 1] + rounding) / n - (n_steps * firsts[i] + rounding) / n;
            n_accepted += run_on_best_cpu_path([&] {
                return swap_among(std::span(edges).subspan(firsts[i], firsts[i + 1] - firsts[i]),
                                  may_turn, n_own, present, random);
            });
        }
        checkpoint();
    }
    return {{start.n_vertices(), edges, kinds}, n_accepted};
}

} // namespace cliquenet
