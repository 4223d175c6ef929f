// Lists the maximal cliques of a graph in batches, finding no more than is asked for.
#pragma once

#include <vector>

#include "cliques/root_search.hpp"

namespace cliquenet {

class CliqueListing {
public:
    struct Batch {
        std::vector<Vertex> members;   // Clique after clique, each in increasing order.
        std::vector<std::size_t> ends; // Where each clique ends in `members`.
    };

    explicit CliqueListing(const Graph& graph) : ranked_(graph), search_(ranked_) {}
    CliqueListing(const CliqueListing&) = delete;
    CliqueListing& operator=(const CliqueListing&) = delete;

    // The next cliques, up to the one that reaches n_members in all. Empty once none are left.
    Batch next(std::size_t n_members);

private:
    RankedGraph ranked_;
    RootSearch search_;
    Vertex next_root_ = 0;
    bool paused_ = false;
};

} // namespace cliquenet
