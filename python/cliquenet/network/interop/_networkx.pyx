# cython: language_level=3, boundscheck=False, wraparound=False
"""The loops over networkx's dicts: the one hot path that is made of Python objects."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint32_t, uint64_t

import numpy as np


def fill_graph(
    dict attributes,
    dict adjacency,
    tuple labels,
    const uint64_t[::1] offsets,
    const uint32_t[::1] neighbours,
    list weights,
):
    """Fill the node and adjacency dicts of an empty networkx graph.

    Each vertex's dict is finished in one go, while it is in the cache. An edge's attribute dict
    is made at its lower end and waits in a queue for the upper end.
    """
    cdef Py_ssize_t u, i, n_edges = 0
    cdef uint32_t v
    cdef dict row
    cdef list waiting = [None] * neighbours.shape[0]
    cdef uint64_t[::1] queue_ends = np.array(offsets)

    for u in range(len(labels)):
        row = {}
        for i in range(<Py_ssize_t>offsets[u], <Py_ssize_t>offsets[u + 1]):
            v = neighbours[i]
            if v < u:
                shared = waiting[i]
            else:
                shared = {} if weights is None else {"weight": weights[n_edges]}
                n_edges += 1
                waiting[queue_ends[v]] = shared
                queue_ends[v] += 1
            row[labels[v]] = shared
            if i % 1024 == 0:
                PyErr_CheckSignals()
        attributes[labels[u]] = {}
        adjacency[labels[u]] = row
        PyErr_CheckSignals()


def index_pairs(
    adjacency, dict index, bint directed, bint multigraph, Py_ssize_t n_edges, weight_key
):
    """The edges of `graph.adjacency()` as an (n_edges, 2) array, loops and repeats included.

    Also the value of `weight_key` up to the last edge that has one, and the names of all their data.
    """
    pairs = np.empty((n_edges, 2), np.int64)
    cdef int64_t[:, ::1] ends = pairs
    cdef Py_ssize_t n = 0
    cdef int64_t u, v
    cdef list weights = []
    cdef dict names = {}

    for label, row in adjacency:
        u = index[label]
        for neighbour, held in row.items():
            v = index[neighbour]
            if directed or u <= v:
                for data in held.values() if multigraph else (held,):
                    if n == n_edges:
                        raise RuntimeError("the graph changed while it was being read")
                    ends[n, 0] = u
                    ends[n, 1] = v
                    if data:
                        names.update(data)
                        if weight_key in data:
                            while len(weights) < n:
                                weights.append(None)
                            weights.append(data[weight_key])
                    n += 1
        PyErr_CheckSignals()
    return pairs[:n], weights, list(names)
