// Shares the roots of a ranked graph among threads, and reports the progress.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>

#include "core/parallel.hpp"
#include "core/progress.hpp"
#include "core/ranked_graph.hpp"

namespace cliquenet {

class Roots {
public:
    // One thread's part. Dense cores come last in the order, so they are handed out first, which
    // leaves small tasks for the end.
    class Queue {
    public:
        Queue(const Roots& roots, TaskQueue& tasks) : roots_(roots), tasks_(tasks) {}

        std::optional<Vertex> next() {
            if (begin_ == end_) {
                if (roots_.progress_ != nullptr) {
                    roots_.progress_->done += std::exchange(work_, 0);
                }
                const auto task = tasks_.next();
                if (!task) {
                    return std::nullopt;
                }
                end_ = static_cast<Vertex>(roots_.graph_.n_vertices() - *task * roots_.per_task_);
                begin_ = end_ - std::min(end_, roots_.per_task_);
            }
            work_ += roots_.work_at(--end_);
            pacer_.advance();
            return end_;
        }

    private:
        const Roots& roots_;
        TaskQueue& tasks_;
        Vertex begin_ = 0;
        Vertex end_ = 0;
        std::uint64_t work_ = 0;
        Pacer pacer_;
    };

    // `progress`, if any, is complete after n_passes calls of share().
    Roots(const RankedGraph& graph, unsigned n_threads, Progress* progress, unsigned n_passes = 1)
        : graph_(graph), n_threads_(n_threads), progress_(progress),
          // The costly roots are neighbours in the order, so a task is a short run of them.
          per_task_(std::clamp<Vertex>(graph.n_vertices() / 1024, 1, 16)) {
        if (progress != nullptr) {
            std::uint64_t work = 0;
            paced_for(graph.n_vertices(), [&](std::size_t v) { work += work_at(v); });
            progress->done = 0;
            progress->total = n_passes * work;
        }
    }

    // Calls worker(queue) once on each thread.
    template <class Worker> void share(Worker worker) const { share(n_threads_, worker); }

    // The same on at most this many.
    template <class Worker> void share(std::uint64_t most_threads, Worker worker) const {
        const std::size_t n_tasks = (std::size_t{graph_.n_vertices()} + per_task_ - 1) / per_task_;
        share_tasks(n_tasks, std::min<std::uint64_t>(n_threads_, most_threads),
                    [&](TaskQueue& tasks) {
                        Queue queue(*this, tasks);
                        worker(queue);
                    });
    }

private:
    [[nodiscard]] std::uint64_t work_at(Vertex root) const { // A guess: the size of its matrix.
        return 1 + n_pairs(graph_.later(root).size());
    }

    const RankedGraph& graph_;
    unsigned n_threads_;
    Progress* progress_;
    Vertex per_task_;
};

} // namespace cliquenet
