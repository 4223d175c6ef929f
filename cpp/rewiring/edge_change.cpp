#include "rewiring/edge_change.hpp"

#include <bit>
#include <cstring>

#include "core/cpu.hpp"

namespace cliquenet {
namespace {

using Word = ChainGraph::Word;

constexpr std::size_t work_per_step = 6;
constexpr std::size_t work_per_member = 1;

// A piece of a row, in two vector registers.
class Chunk {
public:
    explicit Chunk(const Word* words) {
        std::memcpy(&low_, words, sizeof low_);
        std::memcpy(&high_, words + ChainGraph::words_per_chunk / 2, sizeof high_);
    }
    void keep(const Chunk& other) {
        low_ &= other.low_;
        high_ &= other.high_;
    }
    [[nodiscard]] bool meets(const Chunk& other) const {
        const FourWords both = (low_ & other.low_) | (high_ & other.high_);
        return (both[0] | both[1] | both[2] | both[3]) != 0;
    }

private:
    static_assert(ChainGraph::words_per_chunk == 8);
    FourWords low_{};
    FourWords high_{};
};

struct Extended {
    bool u = false;
    bool v = false;
};

// Whether u, and whether v, has a neighbour that is adjacent to all of the clique.
Extended extended_by_rows(const ChainGraph& graph, const Gap& gap, Vertices clique,
                          Vertex sparsest) {
    Extended found;
    for (std::size_t at = 0; at < graph.words_per_row() && !(found.u && found.v);
         at += ChainGraph::words_per_chunk) {
        const auto chunk = [&](Vertex w) { return Chunk(graph.row(w) + at); };
        Chunk shared = chunk(sparsest);
        if (at != 0 && !shared.meets(chunk(gap.u)) && !shared.meets(chunk(gap.v))) {
            continue; // Past the hubs, rows are mostly empty.
        }
        for (const Vertex member : clique) {
            shared.keep(chunk(member));
        }
        found.u |= shared.meets(chunk(gap.u));
        found.v |= shared.meets(chunk(gap.v));
    }
    return found;
}

bool extended_by_lists(const ChainGraph& graph, Vertex end, Vertices clique, Vertex sparsest) {
    const Vertex scanned = graph.degree(end) < graph.degree(sparsest) ? end : sparsest;
    return std::ranges::any_of(graph.neighbours(scanned), [&](Vertex w) {
        const auto meets = [&](Vertex member) {
            return member == scanned || graph.adjacent(member, w);
        };
        return meets(end) && std::ranges::all_of(clique, meets);
    });
}

Extended extended(const ChainGraph& graph, const Gap& gap, Vertices clique) {
    const Vertex sparsest = std::ranges::max(clique); // By the numbering, which is near enough.
    if (graph.has_row(std::max({sparsest, gap.u, gap.v})) &&
        graph.words_per_row() < ChainGraph::words_per_chunk * graph.degree(sparsest)) {
        return extended_by_rows(graph, gap, clique, sparsest);
    }
    return {extended_by_lists(graph, gap.u, clique, sparsest),
            extended_by_lists(graph, gap.v, clique, sparsest)};
}

} // namespace

// W is the number of words in a set of common neighbours.
template <std::size_t W> class EdgeChange::Search {
public:
    Search(EdgeChange& owner, const Gap& gap, int sign, std::size_t max_size)
        : owner_(owner), gap_(gap), sign_(sign), max_size_(max_size) {}

    Outcome run() {
        load_matrix();
        std::size_t depth = 0;
        stack_[0] = {};
        for (std::size_t i = 0; i < gap_.common.size(); ++i) {
            stack_[0].open[i / 64] |= bit(i);
        }
        while (true) {
            Level& level = stack_[depth];
            const bool is_clique = examine(level);
            if (level.size + 2 > max_size_) {
                return Outcome::too_large;
            }
            if (is_clique) {
                record(level.size);
            }
            if (owner_.work_done_ > owner_.work_limit_) {
                return Outcome::over_limit;
            }
            while (is_empty(stack_[depth].branches)) {
                if (depth-- == 0) {
                    return Outcome::counted;
                }
            }
            branch(stack_[depth], stack_[depth + 1]);
            ++depth;
        }
    }

private:
    using Set = std::array<Word, W>;
    struct Level {
        Set open;
        Set excluded;
        Set branches;
        std::size_t size;
    };

    void load_matrix() {
        const Vertices common = gap_.common;
        owner_.matrix_.resize(std::max(owner_.matrix_.size(), common.size() * W));
        matrix_ = owner_.matrix_.data();
        const ChainGraph& graph = owner_.graph_;
        std::fill_n(matrix_, common.size() * W, 0);
        for (std::size_t i = 0; i + 1 < common.size(); ++i) {
            graph.with_row(common[i], [&](const Word* bits) {
                Set own{};
                for (std::size_t j = i + 1; j < common.size(); ++j) {
                    const Word is_edge = ChainGraph::bit_of(bits, common[j]);
                    own[W == 1 ? 0 : j / 64] |= is_edge << j % 64;
                    row(j)[i / 64] |= is_edge << i % 64;
                }
                for (std::size_t word = 0; word < W; ++word) {
                    row(i)[word] |= own[word];
                }
            });
        }
    }

    // Takes in the candidates that are adjacent to all others, and chooses the branches. Returns
    // whether the members are then a maximal clique.
    bool examine(Level& level) {
        const std::size_t n_open = n_common(level.open.data(), level.open);
        owner_.work_done_ += work_per_step + n_open * W;
        Set universal{};
        std::size_t best = 0; // The number of neighbours, and below it the position.
        for_each(level.open, [&](std::size_t i) {
            const std::size_t n_neighbours = n_common(row(i), level.open);
            const Word if_universal = -Word{n_neighbours + 1 == n_open};
            universal[i / 64] |= bit(i) & if_universal;
            best = std::max<std::size_t>(best, ((n_neighbours + 1) << 16 | i) & ~if_universal);
        });
        for_each(universal, [&](std::size_t i) {
            owner_.members_[level.size++] = gap_.common[i];
            intersect(level.open, row(i));
            intersect(level.excluded, row(i));
        });
        level.branches = level.open;
        if (is_empty(level.open)) {
            return is_empty(level.excluded);
        }
        const std::size_t n_taken = n_common(universal.data(), universal);
        for_each(level.excluded, [&](std::size_t i) {
            best = std::max(best, (n_common(row(i), level.open) + n_taken + 1) << 16 | i);
        });
        for (std::size_t word = 0; word < W; ++word) {
            level.branches[word] &= ~row(best & 0xffff)[word];
        }
        return false;
    }

    void branch(Level& level, Level& next) {
        std::size_t word = 0;
        while (W > 1 && level.branches[word] == 0) {
            ++word;
        }
        const std::size_t i = word * 64 + std::countr_zero(level.branches[word]);
        level.branches[word] ^= bit(i);
        next = level;
        owner_.members_[next.size++] = gap_.common[i];
        intersect(next.open, row(i));
        intersect(next.excluded, row(i));
        level.open[word] ^= bit(i);
        level.excluded[word] ^= bit(i);
    }

    void record(std::size_t size) {
        owner_.work_done_ += work_per_member * size;
        owner_.change_.add(size + 2, sign_);
        if (owner_.terms_ == Terms::gains_and_losses) {
            const Extended ends = extended(owner_.graph_, gap_, {owner_.members_.data(), size});
            owner_.change_.add(size + 1, std::int64_t{-sign_} * (!ends.u + !ends.v));
        }
    }

    static Word bit(std::size_t i) { return Word{1} << i % 64; }
    Word* row(std::size_t i) { return matrix_ + i * W; }
    static bool is_empty(const Set& set) {
        Word any = 0;
        for (const Word word : set) {
            any |= word;
        }
        return any == 0;
    }
    static void intersect(Set& set, const Word* other) {
        for (std::size_t word = 0; word < W; ++word) {
            set[word] &= other[word];
        }
    }
    static std::size_t n_common(const Word* one, const Set& other) {
        return count_common_bits(one, other.data(), W);
    }
    template <class Visit> static void for_each(const Set& set, Visit visit) {
        for (std::size_t word = 0; word < W; ++word) {
            for (Word rest = set[word]; rest != 0; rest &= rest - 1) {
                visit(word * 64 + std::countr_zero(rest));
            }
        }
    }

    EdgeChange& owner_;
    const Gap& gap_;
    int sign_;
    std::size_t max_size_;
    Word* matrix_ = nullptr;
    std::array<Level, 32 * W + 2> stack_; // Each level leaves out a member and a non-neighbour.
};

EdgeChange::Outcome EdgeChange::count_cliques(Gap& gap, int sign, std::size_t max_size) {
    const std::size_t n = gap.common.size();
    const std::size_t matrix_work = n * n / 4;
    if (work_done_ + matrix_work > work_limit_ || n > SizeChange::max_common) {
        return Outcome::over_limit;
    }
    work_done_ += matrix_work;
    std::ranges::sort(gap.common); // Or the work would depend on the order of the lists.
    return run_on_best_cpu_path([&] {
        if (n <= 64) {
            return Search<1>(*this, gap, sign, max_size).run();
        }
        if (n <= 128) {
            return Search<2>(*this, gap, sign, max_size).run();
        }
        if (n <= 256) {
            return Search<4>(*this, gap, sign, max_size).run();
        }
        return Search<SizeChange::max_common / 64>(*this, gap, sign, max_size).run();
    });
}

} // namespace cliquenet
