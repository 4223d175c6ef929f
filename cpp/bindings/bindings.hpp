// What every binding file shares: calls without the GIL.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "bindings/arrays.hpp"
#include "bindings/gil.hpp"
#include "core/checkpoint.hpp"
#include "core/progress.hpp"

namespace cliquenet::bindings {

using namespace pybind11::literals;

void bind_graph(const py::module_& module);
void bind_cliques(py::module_& module);
void bind_measure(py::module_& module);
void bind_growth(py::module_& module);
void bind_decimation(py::module_& module);
void bind_rewiring(py::module_& module);
void bind_groups(py::module_& module);
void bind_lookalike(py::module_& module);
void bind_reading(py::module_& module);
void bind_writing(py::module_& module);
void bind_test_hooks(py::module_& module);

// A checkpoint handler that takes the GIL now and then to run Python's signal handlers, the
// `checkpoint_hook` of the caller's context, and `report`. Any of them may raise.
std::function<void()> python_poller(std::function<void()> report);

// Runs `work` with the GIL released, and lets Ctrl-C end it.
template <class Work> auto without_gil(Work work, std::function<void()> report = {}) {
    const CheckpointHandler handler(python_poller(std::move(report)));
    const GilReleased no_gil;
    return work();
}

using OnProgress = std::optional<py::function>; // Takes what is done, and the total.

// As without_gil, for `work(progress)`.
template <class Work> auto with_progress(const OnProgress& on_progress, Work work) {
    Progress progress;
    const auto report = [&] {
        if (on_progress) {
            (*on_progress)(progress.done.load(), progress.total.load());
        }
    };
    // NOLINTNEXTLINE(misc-const-correctness): a const result could not be moved.
    auto result = without_gil([&] { return work(progress); }, report);
    report();
    return result;
}

// A function to bind, which runs a kernel without the GIL.
template <class Result, class... Arguments> auto released(Result (*kernel)(Arguments...)) {
    return [kernel](Arguments... given) { return without_gil([&] { return kernel(given...); }); };
}

template <class Result, class Owner, class... Arguments>
auto released(Result (Owner::*method)(Arguments...) const) {
    return [method](const Owner& owner, Arguments... given) {
        return without_gil([&] { return (owner.*method)(given...); });
    };
}

template <class Made, class... Arguments> auto released_init() {
    return py::init(released(+[](Arguments... given) { return std::make_unique<Made>(given...); }));
}

// The same for a kernel that ends in its threads and its progress, which becomes a callback.
template <class... Arguments, class Kernel, class Convert = std::identity>
auto reporting(Kernel kernel, Convert convert = {}) {
    return [=](Arguments... given, unsigned n_threads, const OnProgress& on_progress) {
        return convert(with_progress(on_progress, [&](Progress& progress) {
            return kernel(given..., n_threads, on_progress ? &progress : nullptr);
        }));
    };
}

} // namespace cliquenet::bindings
