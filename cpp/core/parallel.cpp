#include "core/parallel.hpp"

#include <algorithm>
#include <chrono>
#include <exception>
#include <future>
#include <new>
#include <system_error>
#include <vector>

#include "core/checkpoint.hpp"

namespace cliquenet {
namespace {

struct Stopped : std::exception {};

void work_until_stopped(const std::function<void(TaskQueue&)>& worker, TaskQueue& queue,
                        std::atomic<bool>& stop) {
    try {
        const CheckpointHandler handler([&] {
            if (stop) {
                throw Stopped();
            }
        });
        worker(queue);
    } catch (const Stopped&) {
        return; // Whoever set the flag reports the cause.
    } catch (...) {
        stop = true;
        throw;
    }
}

} // namespace

void share_tasks(std::size_t n_tasks, unsigned n_threads,
                 const std::function<void(TaskQueue&)>& worker) {
    TaskQueue queue(n_tasks);
    const std::size_t n_workers = std::min<std::size_t>(n_threads, n_tasks);
    if (n_workers <= 1) {
        worker(queue);
        return;
    }

    std::atomic<bool> stop{false};
    std::vector<std::future<void>> workers; // Destroying a future joins its thread.
    workers.reserve(n_workers);
    try {
        while (workers.size() < n_workers) {
            workers.push_back(
                std::async(std::launch::async, [&] { work_until_stopped(worker, queue, stop); }));
        }
        for (auto& done : workers) {
            while (done.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) {
                checkpoint();
            }
            done.get();
        }
    } catch (const std::system_error&) {
        stop = true;
        throw std::bad_alloc(); // No room for another thread's stack.
    } catch (...) {
        stop = true;
        throw;
    }
}

} // namespace cliquenet
