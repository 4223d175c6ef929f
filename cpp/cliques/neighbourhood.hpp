// The graph among a root's later neighbours, its candidates, as rows of bits.
//
// Why it is fast: long lists belong to the core, and there no list is read. A row is cut out of
// the core's matrix, up to 64 candidates at a time, by the same few steps for every row of a root.
#pragma once

#include <vector>

#include "cliques/bit_set.hpp"
#include "core/cpu.hpp"
#include "core/ranked_graph.hpp"

namespace cliquenet {

class Neighbourhoods {
public:
    explicit Neighbourhoods(const RankedGraph& graph)
        : graph_(graph), word_(filled<Vertex>(graph.n_vertices(), 0)),
          bit_(filled<Word>(graph.n_vertices(), 0)) {}

    // Candidate i is then the root's i-th later neighbour.
    void choose(Vertex root);

    // Writes the candidates adjacent to each earlier neighbour of the root, if it has any, row
    // after row. Returns false, and stops, at one that is adjacent to them all.
    bool write_earlier_rows(Buffer<Word>& rows, std::size_t& n_written);

    // Writes the neighbours of each candidate, row after row. Requires `spare_rows` more.
    void write_candidate_rows(Word* rows);

    // Chooses the root, and gives those rows. They are valid until the next call.
    Words load(Vertex root) {
        choose(root);
        grow_to(words_, (candidates_.size() + PortableCode::spare_rows) * n_words_);
        write_candidate_rows(words_.data());
        return Words(words_).first(candidates_.size() * n_words_);
    }

    // The same, as sets.
    template <std::size_t W> void load(Vertex root, BitRows<W>& rows) {
        const Words words = load(root);
        rows.resize(candidates_.size(), BitSet<W>(0));
        for (std::size_t i = 0; i < rows.size(); ++i) {
            rows[i].assign(words.subspan(i * n_words_, n_words_));
        }
    }

private:
    // Candidates that lie in one word of the core's rows, and in one word of the root's.
    struct Piece {
        Word mask;
        Vertex source; // The word in the core.
        Vertex first;  // The first of these candidates.
    };

    template <class Work> auto run_for_width(Work work);
    template <std::size_t W, class Code> void write_row(Vertex v, Word* row);

    const RankedGraph& graph_;
    Buffer<Vertex>
        word_; // By vertex: its place in a row, or 0 and no bit for one that is no candidate.
    Buffer<Word> bit_;
    Vertex root_ = 0;
    Vertices candidates_;
    std::size_t n_words_ = 1;
    std::vector<Piece> pieces_;
    std::size_t n_pieces_ = 0;
    Buffer<Word> words_;
    Pacer pacer_;
};

} // namespace cliquenet
