// Arrays in and out without copies: a span takes a NumPy array, and a Buffer gives one.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <utility>

#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include "core/graph.hpp"

namespace cliquenet::bindings {

namespace py = pybind11;

// A read-only view. Its owner offers no buffer, so NumPy refuses to make it writeable again.
template <class T> py::array_t<T> view_of(std::span<const T> values, const py::handle& owner) {
    static const T nothing{}; // Given a null pointer, NumPy would allocate an array of its own.
    py::array_t<T> array(std::ssize(values), values.empty() ? &nothing : values.data(), owner);
    array.attr("setflags")(py::arg("write") = false);
    return array;
}

template <class Vector> auto to_array(Vector values) {
    auto owned = std::make_unique<Vector>(std::move(values));
    const py::capsule owner(owned.get(), [](void* vector) { delete static_cast<Vector*>(vector); });
    return view_of<typename Vector::value_type>(*owned.release(), owner);
}

// An (E, 2) array that owns the pairs. It is writeable, since `simplify` works in place.
inline py::array_t<Vertex> to_array(Buffer<Edge> pairs) {
    if (pairs.empty()) {
        return py::array_t<Vertex>(std::array<py::ssize_t, 2>{0, 2});
    }
    auto owned = std::make_unique<Buffer<Edge>>(std::move(pairs));
    const py::capsule owner(owned.get(), [](void* p) { delete static_cast<Buffer<Edge>*>(p); });
    const Buffer<Edge>& held = *owned.release();
    return py::array_t<Vertex>(std::array<py::ssize_t, 2>{std::ssize(held), 2}, &held[0].u, owner);
}

} // namespace cliquenet::bindings

namespace pybind11::detail {

// An array that a kernel writes to is never converted, since the caller would not see the result.
template <class T> struct type_caster<std::span<T>> {
    using Array = array_t<std::remove_const_t<T>, array::c_style>;
    PYBIND11_TYPE_CASTER(std::span<T>, const_name("numpy.ndarray"));
    make_caster<Array> held;

    bool load(handle source, bool may_convert) {
        if (!held.load(source, may_convert && std::is_const_v<T>)) {
            return false;
        }
        Array& given = held;
        if constexpr (std::is_const_v<T>) {
            value = {given.data(), static_cast<std::size_t>(given.size())};
        } else {
            value = {given.mutable_data(), static_cast<std::size_t>(given.size())};
        }
        return true;
    }
};

template <class T> struct type_caster<cliquenet::Buffer<T>> {
    static constexpr auto name = const_name("numpy.ndarray");
    static handle cast(cliquenet::Buffer<T> values, return_value_policy /*unused*/,
                       handle /*parent*/) {
        return cliquenet::bindings::to_array(std::move(values)).release();
    }
};

} // namespace pybind11::detail
