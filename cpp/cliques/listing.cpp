#include "cliques/listing.hpp"

#include <algorithm>

#include "core/cpu.hpp"

namespace cliquenet {

CliqueListing::Batch CliqueListing::next(std::size_t n_members) {
    Batch batch;
    const auto keep = [&](std::size_t size) {
        search_.for_each_member([&](Vertex v) { batch.members.push_back(v); });
        std::ranges::sort(std::span(batch.members).last(size));
        batch.ends.push_back(batch.members.size());
        return batch.members.size() < n_members;
    };
    while (paused_ || next_root_ < ranked_.n_vertices()) {
        if (paused_ || search_.start(next_root_++)) {
            paused_ = !run_on_best_cpu_path([&] { return search_.run(keep); });
            if (paused_) {
                break;
            }
        }
    }
    return batch;
}

} // namespace cliquenet
