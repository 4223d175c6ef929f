// Where a chain stands, and the random choices that its moves are made of.
#pragma once

#include "rewiring/arena.hpp"
#include "rewiring/edge_triangles.hpp"
#include "rewiring/springs.hpp"

namespace cliquenet {

// All that there is to store of a chain.
struct Position {
    Wiring graph;
    Offsets offsets;
    Tuning tuning;
};

struct State {
    State(const Position& start, Kept what, std::uint64_t seed)
        : kept(std::move(what)), tuning(start.tuning), random(seed), arena(start.graph, kept),
          graph(start.graph.n_vertices(), arena.edges()), triangles(graph, kept.cliques),
          springs(tuning, start.offsets) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    End random_end() { return static_cast<End>(random.below(graph.n_ends())); }
    End random_end_at(Vertex v) { return graph.end_at(v, random.below(graph.degree(v))); }
    Vertex random_neighbour(Vertex v) { return graph.neighbours(v)[random.below(graph.degree(v))]; }
    // The end of a walk of one or two steps. If v is drawn by degree, the pair is symmetric.
    Vertex random_near(Vertex v) { return walk_on(random_neighbour(v)); }
    Vertex walk_on(Vertex v) { return random.below(2) == 0 ? v : random_neighbour(v); }
    bool passes(double odds) { return odds >= 1 || random.real_below(1) < odds; }

    const Kept kept;
    Tuning tuning;
    Random random;
    const Arena arena;
    ChainGraph graph;
    EdgeTriangles triangles;
    Springs springs;
};

} // namespace cliquenet
