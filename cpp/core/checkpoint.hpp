// Cancellation. Long loops call checkpoint(); whoever started the work installs a handler for
// the thread, and cancels by throwing from it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

#include "core/buffer.hpp"

namespace cliquenet {

void checkpoint();

// Handles this thread's checkpoints for as long as it lives.
class CheckpointHandler {
public:
    explicit CheckpointHandler(std::function<void()> handle);
    ~CheckpointHandler();
    CheckpointHandler(const CheckpointHandler&) = delete;
    CheckpointHandler& operator=(const CheckpointHandler&) = delete;

private:
    friend void checkpoint();

    std::function<void()> handle_;
    CheckpointHandler* outer_;
};

// A few milliseconds of work at most, even if every unit misses the cache.
inline constexpr std::size_t work_per_checkpoint = std::size_t{1} << 15;

// Spaces checkpoints by the work done, for loops whose steps vary in cost.
class Pacer {
public:
    void advance(std::size_t work = 1) {
        work_ += work;
        if (work_ >= work_per_checkpoint) [[unlikely]] {
            work_ = 0;
            checkpoint();
        }
    }

private:
    std::size_t work_ = 0;
};

// A loop over 0 … n-1 with checkpoints, for steps of constant cost.
template <class Step> void paced_for(std::size_t n, Step step) {
    for (std::size_t i = 0; i < n;) {
        for (const std::size_t end = std::min(n, i + work_per_checkpoint); i < end; ++i) {
            step(i);
        }
        checkpoint();
    }
}

// Filling gigabytes takes long enough to need checkpoints of its own.
template <class T> Buffer<T> filled(std::size_t n, const T& value) {
    Buffer<T> buffer(n);
    paced_for(n, [&](std::size_t i) { buffer[i] = value; });
    return buffer;
}

} // namespace cliquenet
