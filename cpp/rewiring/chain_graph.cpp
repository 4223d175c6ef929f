#include "rewiring/chain_graph.hpp"

#include <numeric>

namespace cliquenet {
namespace {

constexpr std::size_t least_row_words = std::size_t{1} << 20;
constexpr std::size_t row_words_per_edge = 4;

std::size_t row_width(std::size_t n_vertices) {
    const std::size_t bits_per_chunk = 64 * ChainGraph::words_per_chunk;
    return std::max<std::size_t>(1, (n_vertices + bits_per_chunk - 1) / bits_per_chunk) *
           ChainGraph::words_per_chunk;
}

Buffer<Vertex> degrees_in(std::size_t n_vertices, std::span<const Edge> edges) {
    auto degrees = filled<Vertex>(n_vertices, 0);
    paced_for(edges.size(), [&](std::size_t e) {
        ++degrees[edges[e].u];
        ++degrees[edges[e].v];
    });
    return degrees;
}

} // namespace

// The lists are filled first, or scattered writes would fault in all their pages between two
// checkpoints.
ChainGraph::ChainGraph(Vertices degrees)
    : lists_(degrees.size()),
      neighbours_(
          filled<Vertex>(std::accumulate(degrees.begin(), degrees.end(), std::size_t{1}), 0)),
      owned_(filled<End>(neighbours_.size(), 0)), ends_(neighbours_.size() - 1),
      words_per_row_(row_width(degrees.size())),
      n_rows_(std::min(
          {degrees.size(),
           std::max(least_row_words, row_words_per_edge * ends_.size() / 2) / words_per_row_})),
      rows_(filled<Word>(n_rows_ * words_per_row_, 0)), spare_row_(words_per_row_, 0),
      found_(degrees.size()) {
    std::size_t total = 0;
    paced_for(degrees.size(), [&](std::size_t v) {
        lists_[v] = {total, 0, degrees[v]};
        total += degrees[v];
    });
}

ChainGraph::ChainGraph(std::size_t n_vertices, std::span<const Edge> edges)
    : ChainGraph(degrees_in(n_vertices, edges)) {
    paced_for(edges.size(),
              [&](std::size_t e) { attach(static_cast<End>(2 * e), edges[e].u, edges[e].v); });
}

Buffer<Edge> ChainGraph::edges() const {
    Buffer<Edge> edges(ends_.size() / 2);
    paced_for(edges.size(),
              [&](std::size_t e) { edges[e] = {ends_[2 * e].owner, ends_[2 * e + 1].owner}; });
    return edges;
}

// The list moves to the back, and its old room is not used again.
void ChainGraph::enlarge(Vertex v) {
    List& list = lists_[v];
    const std::size_t begin = neighbours_.size();
    list.capacity = 2 * list.capacity + 2;
    for (Buffer<Vertex>* entries : {&neighbours_, &owned_}) {
        entries->resize(begin + list.capacity);
        std::copy_n(entries->data() + list.begin, list.size, entries->data() + begin);
    }
    list.begin = begin;
}

} // namespace cliquenet
