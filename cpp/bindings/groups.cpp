#include "groups/groups.hpp"

#include <cstdint>

#include "bindings/bindings.hpp"
#include "groups/regrouping.hpp"

namespace cliquenet::bindings {

void bind_groups(py::module_& module) {
    using Sizes = std::span<const std::uint32_t>;
    const auto gather = [](Vertices memberships) {
        Groups groups = gather_groups(memberships);
        return std::pair(std::move(groups.sizes), std::move(groups.members));
    };
    module.def("gather_groups", released(+gather), "memberships"_a);
    module.def(
        "join_groups",
        [](Sizes sizes, Vertices members, const py::function& require_room) {
            const auto ask = [&](std::uint64_t n_pairs) {
                with_gil([&] { require_room(n_pairs); });
            };
            return without_gil([&] { return join_groups({sizes, members}, ask); });
        },
        "sizes"_a, "members"_a, "require_room"_a);
    module.def(
        "regroup",
        [](Sizes sizes, Vertices members, std::uint64_t n_proposals, std::uint64_t seed,
           const OnProgress& on_progress) {
            Random random(seed);
            Regrouping run = with_progress(on_progress, [&](Progress& progress) {
                return regroup({sizes, members}, n_proposals, random, progress);
            });
            return std::pair(std::move(run.members), run.n_accepted);
        },
        "sizes"_a, "members"_a, "n_proposals"_a, "seed"_a, "on_progress"_a);
}

} // namespace cliquenet::bindings
