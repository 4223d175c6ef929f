#include "rewiring/plain_swaps.hpp"

#include <array>
#include <bit>
#include <numeric>
#include <utility>

#include "core/edge_table.hpp"

namespace cliquenet {
namespace {

class HashedEdges {
public:
    // The table is so sparse that the first probe nearly always decides.
    explicit HashedEdges(const Graph& graph) : table_(4 * graph.n_edges()) {}

    void fetch(Edge edge) const { table_.fetch(key_of(edge.u, edge.v)); }
    [[nodiscard]] bool bars(Edge edge) const {
        return edge.u == edge.v || table_.contains(key_of(edge.u, edge.v));
    }
    void insert(Edge edge) { table_.insert({key_of(edge.u, edge.v)}); }
    void erase(Edge edge) { table_.vacate(table_.find(key_of(edge.u, edge.v))); }

private:
    struct Slot {
        EdgeKey key;
    };

    EdgeTable<Slot> table_;
};

// Swaps among edges whose ends u are of one kind. Returns how many were accepted.
template <class Present>
std::uint64_t swap_among(std::span<Edge> edges, bool may_turn, std::uint64_t n_proposals,
                         Present& present, Random& random) {
    constexpr std::size_t lead = 8;
    struct Proposal {
        Edge* first;
        Edge* second;
        bool turns;
    };
    const auto draw = [&] {
        Edge* first = &edges[random.below(edges.size())];
        const std::uint64_t end = random.below(2 * edges.size());
        prefetch(first);
        prefetch(&edges[end / 2]);
        return Proposal{first, &edges[end / 2], may_turn && end % 2 == 1};
    };
    const auto swapped = [](const Proposal& proposal) {
        const auto [a, b] = *proposal.first;
        const auto [c, d] = std::bit_cast<Edge>(
            std::rotl(std::bit_cast<std::uint64_t>(*proposal.second), 32 * proposal.turns));
        return std::array{Edge{a, d}, Edge{c, b}};
    };
    std::array<Proposal, 2 * lead> queue{};
    std::ranges::generate(queue, draw);
    std::uint64_t n_accepted = 0;
    for (std::uint64_t step = 0; step < n_proposals; ++step) {
        // An earlier swap may still change these edges, which only wastes the fetch.
        const Proposal& next = queue[(step + lead) % queue.size()];
        for (const Edge edge : {*next.first, *next.second, swapped(next)[0], swapped(next)[1]}) {
            present.fetch(edge);
        }
        Proposal& due = queue[step % queue.size()];
        if (const auto [ad, cb] = swapped(due); !present.bars(ad) && !present.bars(cb)) {
            present.erase(std::exchange(*due.first, ad));
            present.erase(std::exchange(*due.second, cb));
            present.insert(ad);
            present.insert(cb);
            ++n_accepted;
        }
        due = draw();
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
        return {std::move(edges), {}};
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
    auto [edges, kinds] = by_kind(start);
    const std::uint64_t n = edges.size();
    HashedEdges present(start);
    std::vector<std::uint64_t> firsts{0};
    paced_for(n, [&](std::size_t e) {
        present.fetch(edges[std::min<std::size_t>(e + 8, n - 1)]);
        present.insert(edges[e]);
        if (e + 1 == n || (!kinds.empty() && kinds[2 * e] != kinds[2 * e + 2])) {
            firsts.push_back(e + 1);
        }
    });
    std::uint64_t n_accepted = 0;
    const std::uint64_t turn = std::min<std::uint64_t>(work_per_checkpoint, 256 + n);
    for (std::uint64_t done = 0; done < n_proposals; done += turn) {
        const std::uint64_t n_steps = std::min(n_proposals - done, turn);
        const std::uint64_t rounding = random.below(n);
        for (std::size_t i = 0; i + 1 < firsts.size(); ++i) {
            const bool may_turn = kinds.empty() || kinds[2 * firsts[i]] == kinds[2 * firsts[i] + 1];
            const std::uint64_t n_own =
                (n_steps * firsts[i + 1] + rounding) / n - (n_steps * firsts[i] + rounding) / n;
            n_accepted += swap_among(std::span(edges).subspan(firsts[i], firsts[i + 1] - firsts[i]),
                                     may_turn, n_own, present, random);
        }
        checkpoint();
    }
    return {{start.n_vertices(), edges, kinds}, n_accepted};
}

} // namespace cliquenet
