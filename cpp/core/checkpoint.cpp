#include "core/checkpoint.hpp"

#include <utility>

namespace cliquenet {
namespace {
thread_local CheckpointHandler* innermost = nullptr;
}

void checkpoint() {
    if (innermost != nullptr) {
        innermost->handle_();
    }
}

CheckpointHandler::CheckpointHandler(std::function<void()> handle)
    : handle_(std::move(handle)), outer_(std::exchange(innermost, this)) {}

CheckpointHandler::~CheckpointHandler() { innermost = outer_; }

} // namespace cliquenet
