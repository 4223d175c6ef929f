#include "rewiring/kind_moves.hpp"

#include <array>

#include "cliques/census.hpp"
#include "core/reals.hpp"
#include "measure/components.hpp"

namespace cliquenet {
namespace {

// A slot keeps its owner and its kind, so two ends exchange their kinds by exchanging their slots.
class CycleTurner {
public:
    explicit CycleTurner(const Wiring& wiring)
        : offsets_(wiring.offsets()), owner_(wiring.owners()), end_in_(wiring.sorted_ends()),
          slot_of_(owner_.size()), kind_in_(owner_.size()),
          step_at_(filled(wiring.n_vertices(), no_vertex)) {
        paced_for(end_in_.size(), [&](std::size_t slot) {
            slot_of_[end_in_[slot]] = static_cast<End>(slot);
            kind_in_[slot] = wiring.kinds[end_in_[slot]];
        });
    }

    [[nodiscard]] EndKind kind_of(std::size_t end) const { return kind_in_[slot_of_[end]]; }

    // Returns its length. One in k may take k times the usual steps, so the mean stays small.
    std::size_t walk(Random& random) {
        const double most_steps = usual_steps / (1 - random.real_below(1));
        const auto first = static_cast<End>(random.below(owner_.size()));
        const std::array kinds{kind_of(first), kind_in_[random.below(owner_.size())]};
        path_.assign(1, first);
        step_at_[owner_[first]] = 0;
        Vertex v = owner_[opposite(first)];
        for (; step_at_[v] == no_vertex && static_cast<double>(path_.size()) < most_steps;
             v = owner_[opposite(path_.back())]) {
            const auto slots = std::ranges::equal_range(kind_in_.data() + offsets_[v],
                                                        kind_in_.data() + offsets_[v + 1],
                                                        kinds[path_.size() % 2]);
            if (slots.empty()) {
                break;
            }
            step_at_[v] = static_cast<Vertex>(path_.size());
            path_.push_back(end_in_[slots.data() - kind_in_.data() + random.below(slots.size())]);
        }
        const auto cycle =
            std::span(path_).subspan(std::min<std::size_t>(step_at_[v], path_.size()));
        if (cycle.size() % 2 == 0 || kinds[0] == kinds[1]) {
            for (std::size_t i = 0; i < cycle.size(); ++i) {
                exchange(cycle[i], opposite(cycle[(i == 0 ? cycle.size() : i) - 1]));
            }
        }
        for (const End end : path_) {
            step_at_[owner_[end]] = no_vertex;
        }
        return path_.size();
    }

private:
    static constexpr double usual_steps = 4;

    void exchange(End one, End other) {
        std::swap(end_in_[slot_of_[one]], end_in_[slot_of_[other]]);
        std::swap(slot_of_[one], slot_of_[other]);
    }

    std::span<const std::uint64_t> offsets_;
    Buffer<Vertex> owner_;
    Buffer<End> end_in_;
    Buffer<End> slot_of_;
    Buffer<EndKind> kind_in_;
    Buffer<Vertex> step_at_; // By vertex: its place on the path.
    std::vector<End> path_;
};

// The Metropolis chain in which each loop or repeat divides a weight by √E. Returns whether it ends
// on a simple graph. Every such graph has equally many ways to number its ends.
bool roam_with_faults(const Arena& arena, Buffer<Edge>& edges, Random& random) {
    const std::size_t n_ends = 2 * edges.size();
    const auto owner = [&](End end) -> Vertex& {
        return end % 2 == 0 ? edges[end / 2].u : edges[end / 2].v;
    };
    std::vector<int> n_copies(n_ends * n_ends); // The arena numbers the isolated vertices last.
    int n_faults = 0;
    const auto add = [&](Edge edge, int sign) {
        int& n = n_copies[std::min(edge.u, edge.v) * n_ends + std::max(edge.u, edge.v)];
        n_faults += edge.u == edge.v || n > (sign < 0) ? sign : 0;
        n += sign;
    };
    const auto swap = [&](End one, End other) {
        for (const int sign : {-1, 1}) {
            add(edges[one / 2], sign);
            add(edges[other / 2], sign);
            if (sign < 0) {
                std::swap(owner(one), owner(other));
            }
        }
    };
    std::ranges::for_each(edges, [&](Edge edge) { add(edge, 1); });
    for (std::size_t step = 0; step < 4 * n_ends; ++step) {
        const auto one = static_cast<End>(random.below(n_ends));
        const End other = arena.random_end(one, owner(one), random);
        if (const int before = n_faults; one / 2 != other / 2) {
            swap(one, other);
            if (n_faults > before && random.real_below(power(static_cast<double>(edges.size()),
                                                             0.5 * (n_faults - before))) > 1) {
                swap(one, other);
            }
        }
    }
    return n_faults == 0;
}

} // namespace

Wiring turn_cycles(Wiring wiring, std::uint64_t n_walks, Random& random) {
    CycleTurner turner(wiring);
    Pacer pacer;
    for (std::uint64_t i = 0; i < n_walks; ++i) {
        pacer.advance(turner.walk(random));
    }
    paced_for(wiring.kinds.size(),
              [&](std::size_t end) { wiring.kinds[end] = turner.kind_of(end); });
    return wiring;
}

Wiring take_detours(const Wiring& wiring, const Kept& kept, std::uint64_t n_detours,
                    Random& random) {
    const Arena arena(wiring, kept);
    const auto what_is_kept = [&](const Buffer<Edge>& edges) {
        const Graph graph = Graph::from_edges(2 * edges.size(), edges);
        return std::pair(kept.cliques ? census(graph) : CliqueCounts(),
                         kept.components ? Components(graph).size() : 0);
    };
    Buffer<Edge> edges(arena.edges().begin(), arena.edges().end());
    const auto wanted = what_is_kept(edges);
    for (std::uint64_t i = 0; i < n_detours; ++i) {
        if (Buffer<Edge> tried = edges;
            roam_with_faults(arena, tried, random) && what_is_kept(tried) == wanted) {
            edges = std::move(tried);
        }
    }
    return arena.graph_of(std::move(edges));
}

} // namespace cliquenet
