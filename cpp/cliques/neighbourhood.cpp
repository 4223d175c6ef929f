#include "cliques/neighbourhood.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/cpu.hpp"

namespace cliquenet {

namespace {

constexpr std::size_t block = 8; // Entries of a list that are read at once.
constexpr std::size_t lanes = 4;

// Enters the edges of the first rows at their later ends.
void mirror_bits(Word* rows, std::size_t n_first, std::size_t width) {
    for (std::size_t at = n_first * width; at-- > 0;) {
        const std::size_t i = at / width;
        for (Word rest = rows[at]; rest != 0; rest &= rest - 1) {
            const std::size_t j = 64 * (at % width) + std::countr_zero(rest);
            rows[j * width + i / 64] |= Word{1} << i % 64;
        }
    }
}

// The same for rows of one word, in vectors, where a loop over the bits would be mispredicted.
void mirror_words(Word* rows, std::size_t n_first, std::size_t n) {
    for (std::size_t start = 0; start < n; start += lanes) {
        std::array<Word, lanes> found{};
        for (std::size_t i = 0; i < std::min(n_first, start + lanes); ++i) {
            for (std::size_t j = 0; j < lanes; ++j) {
                found[j] |= (rows[i] >> (start + j) & 1) << i;
            }
        }
        for (std::size_t j = 0; j < lanes; ++j) {
            rows[start + j] |= found[j];
        }
    }
}

} // namespace

void Neighbourhoods::choose(Vertex root) {
    for (const Vertex v : candidates_) {
        bit_[v] = word_[v] = 0;
    }
    if (root > 0 && root < graph_.first_in_core()) { // Roots mostly come in falling order.
        const Vertices around = graph_.renumbered().neighbours(root - 1);
        for (std::size_t i = 0; i < (around.size() > 2 ? block : 0); ++i) {
            prefetch(graph_.later(around[std::min(i, around.size() - 1)]).data());
        }
    }
    root_ = root;
    candidates_ = graph_.later(root);
    n_words_ = words_for(candidates_.size());
    grow_to(pieces_, candidates_.size() + 1);
    std::size_t n_pieces = 0;
    Piece piece{0, no_vertex, 0};
    for (Vertex i = 0; i < candidates_.size(); ++i) {
        word_[candidates_[i]] = i / 64;
        bit_[candidates_[i]] = Word{1} << i % 64;
        if (candidates_[i] >= graph_.first_in_core()) {
            const Vertex column = candidates_[i] - graph_.first_in_core();
            const bool is_new = (column / 64 != piece.source) | (i % 64 == 0);
            piece = {(is_new ? 0 : piece.mask) | Word{1} << column % 64, column / 64,
                     is_new ? i : piece.first};
            n_pieces += is_new;
            pieces_[n_pieces - 1] = piece;
        }
    }
    n_pieces_ = n_pieces;
    pacer_.advance(1 + candidates_.size());
}

// Calls work.operator()<W>(code). W is 1 for rows of one word, which stay in a register, or else 0.
template <class Work> auto Neighbourhoods::run_for_width(Work work) {
    return run_with_best_code([&](auto code) {
        return n_words_ == 1 ? work.template operator()<1>(code)
                             : work.template operator()<0>(code);
    });
}

// Of a vertex in the core, its neighbours in the core. Of any other, its later neighbours.
template <std::size_t W, class Code> void Neighbourhoods::write_row(Vertex v, Word* row) {
    Word only_word = 0;
    const auto add = [&](std::size_t first, Word bits) {
        (W == 1 ? only_word : row[first / 64]) |= bits << first % 64;
    };
    std::fill_n(row, W == 1 ? 0 : n_words_, 0);
    if (v >= graph_.first_in_core()) {
        const Word* in_core = graph_.core_row(v);
        for (const Piece& piece : std::span(pieces_).first(n_pieces_)) {
            add(piece.first, Code::extract_bits(in_core[piece.source], piece.mask));
        }
    } else {
        // Without a branch on membership, and in whole blocks: both would be mispredicted.
        const Vertices later = graph_.later(v);
        for (std::size_t start = 0; start < later.size(); start += block) {
            for (std::size_t i = 0; i < block; ++i) {
                const Vertex w = later[std::min(start + i, later.size() - 1)];
                add(W == 1 ? 0 : std::size_t{64} * word_[w], bit_[w]);
            }
        }
    }
    if constexpr (W == 1) {
        *row = only_word;
    }
    pacer_.advance(n_words_ + graph_.later(v).size());
}

bool Neighbourhoods::write_earlier_rows(Buffer<Word>& rows, std::size_t& n_written) {
    return run_for_width([&]<std::size_t W, class Code>(Code) {
        const std::size_t width = W == 1 ? 1 : n_words_;
        const Vertices earlier = graph_.earlier(root_);
        std::size_t end = 0;
        // Latest first: inside a large clique, the vertex just before the root covers the rest.
        for (std::size_t i = earlier.size(); i-- > 0;) {
            grow_to(rows, end + width);
            write_row<W, Code>(earlier[i], &rows[end]);
            std::size_t n_adjacent = 0;
            for (std::size_t word = 0; word < width; ++word) {
                n_adjacent += std::popcount(rows[end + word]);
            }
            if (n_adjacent == candidates_.size()) {
                return false;
            }
            end += n_adjacent != 0 ? width : 0;
        }
        n_written = end;
        return true;
    });
}

void Neighbourhoods::write_candidate_rows(Word* rows) {
    run_for_width([&]<std::size_t W, class Code>(Code) {
        const std::size_t width = W == 1 ? 1 : n_words_;
        const std::size_t n = candidates_.size();
        std::size_t n_outside = 0; // The core. Their rows lack the earlier neighbours.
        for (std::size_t i = 0; i < n; ++i) {
            write_row<W, Code>(candidates_[i], &rows[i * width]);
            n_outside += candidates_[i] < graph_.first_in_core();
        }
        if constexpr (W == 1) {
            mirror_words(rows, n_outside, n);
        } else {
            mirror_bits(rows, n_outside, width);
        }
    });
}

} // namespace cliquenet
