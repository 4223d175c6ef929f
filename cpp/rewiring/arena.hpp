// Where edges may move. An end of an edge only passes between vertices of one part: of one class,
// and of one component if those are kept. So the edges between each two classes keep their number.
// Two ends are only exchanged if they are of one kind.
//
// The vertices are renumbered by falling degree, as ChainGraph wants them.
#pragma once

#include <string>
#include <vector>

#include "core/random.hpp"
#include "rewiring/wiring.hpp"

namespace cliquenet {

struct Kept {
    bool cliques = true;
    bool degrees = true;
    bool components = false;
    std::vector<Vertex> classes;   // By vertex. Empty if there is only one.
    std::vector<double> n_cliques; // By size, roughly.
    std::string only_move;         // For a test of one family of moves: the name of its first.
};

class Arena {
public:
    Arena(const Wiring& graph, const Kept& kept);

    // In the new numbering, and in the order by which random_end() knows them.
    [[nodiscard]] std::span<const Edge> edges() const { return edges_; }
    // Back in the original numbering.
    [[nodiscard]] Wiring graph_of(Buffer<Edge> edges) const;

    // The same after shuffling the first n_shuffled labels, each within its part and, if asked,
    // among vertices with the same ends. A uniform draw has this symmetry, which moves alone would
    // take long to show.
    [[nodiscard]] Wiring relabelled_graph_of(const ChainGraph& graph, bool by_degree,
                                             std::uint64_t n_shuffled, Random& random) const;

    [[nodiscard]] bool are_in_one_part(Vertex u, Vertex v) const { return part(u) == part(v); }
    [[nodiscard]] bool are_of_one_kind(End one, End other) const {
        return kinds_.empty() || kinds_[one] == kinds_[other];
    }
    // Whether u has as many of each kind among these ends as their other owner has.
    [[nodiscard]] bool are_balanced(const ChainGraph& graph, std::span<const End> ends,
                                    Vertex u) const;

    // In the part of v. The ends are of the kind of one that v owns.
    [[nodiscard]] End n_ends_like(End end, Vertex v) const {
        return kinds_.empty() ? size_of(first_end_, v) : alike_[end].size;
    }
    [[nodiscard]] Vertex n_vertices_near(Vertex v) const { return size_of(first_vertex_, v); }
    // Each is uniform among those.
    End random_end(End end, Vertex v, Random& random) const {
        return kinds_.empty() ? draw(first_end_, ends_, v, random)
                              : ends_[alike_[end].first + random.below(alike_[end].size)];
    }
    Vertex random_vertex(Vertex v, Random& random) const {
        return draw(first_vertex_, vertices_, v, random);
    }
    // Two vertices whose distance, in the order of their degrees, is spread over all scales.
    Edge random_peers(Random& random) const {
        const std::size_t n = vertices_.size();
        const std::size_t first = random.below(n);
        const std::size_t scale = std::size_t{2} << random.below(std::bit_width(n));
        return {vertices_[first], vertices_[(first + random.below(scale)) % n]};
    }

private:
    using Numbers = Buffer<std::uint32_t>;
    struct Range {
        End first;
        End size;
    };

    void sort_by_kinds(const Wiring& graph);

    [[nodiscard]] bool is_whole() const { return first_end_.size() == 2; }
    [[nodiscard]] Vertex part(Vertex v) const { return is_whole() ? 0 : part_of_[v]; }
    [[nodiscard]] std::uint32_t size_of(const Numbers& first, Vertex v) const {
        return first[part(v) + 1] - first[part(v)];
    }
    std::uint32_t draw(const Numbers& first, const Numbers& items, Vertex v, Random& random) const {
        const auto place = static_cast<std::uint32_t>(random.below(size_of(first, v)));
        return is_whole() ? place : items[first[part(v)] + place];
    }

    Numbers original_;
    Buffer<Edge> edges_;
    Numbers part_of_;
    Numbers vertices_; // By part, then by falling degree and profile.
    Numbers ends_;
    Numbers first_vertex_;
    Numbers first_end_;
    // These are empty without kinds.
    Buffer<EndKind> kinds_;
    Buffer<Range> alike_; // By end: where those of its part and kind are in ends_.
    Numbers profile_;     // By vertex: equal for those with as many ends of each kind.
};

} // namespace cliquenet
