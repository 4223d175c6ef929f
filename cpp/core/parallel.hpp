// A parallel loop. Threads live for one call, so a forked process inherits no broken pool.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <optional>

namespace cliquenet {

// Hands out each of 0 … size-1 once.
class TaskQueue {
public:
    explicit TaskQueue(std::size_t size) : size_(size) {}

    std::optional<std::size_t> next() {
        const std::size_t task = next_.fetch_add(1, std::memory_order_relaxed);
        return task < size_ ? std::optional(task) : std::nullopt;
    }

private:
    std::size_t size_;
    std::atomic<std::size_t> next_{0};
};

// Runs `worker` on up to n_threads threads, which drain one queue. The caller's checkpoints go
// on meanwhile. The first exception stops every worker at its next checkpoint and is rethrown.
void share_tasks(std::size_t n_tasks, unsigned n_threads,
                 const std::function<void(TaskQueue&)>& worker);

} // namespace cliquenet
