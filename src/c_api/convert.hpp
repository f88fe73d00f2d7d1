// Copies between a C struct and its C++ twin. A specialisation of Twin lists their members once, for both directions,
// so the defaults of the C API are those of the C++ headers.
#pragma once

#include "c_api/boundary.hpp"

#include <terracull/section.hpp>

#include <algorithm>
#include <type_traits>

namespace terracull::c_api {

/// Has `using Cpp = ...` and `static void members(auto& c, auto& cpp, auto copy)`, which calls `copy(c.x, cpp.x)` for
/// each plain member, and `copy(c.x, cpp.x, lastEnumerator, name)` for each enumeration.
template <typename C>
struct Twin;

/// Numbers, or any two runs of them of the same length.
template <typename To, typename From>
void assign(To& to, const From& from) {
    if constexpr (std::is_arithmetic_v<To>) {
        to = static_cast<To>(from);
    } else if constexpr (std::is_same_v<To, TcBounds> || std::is_same_v<To, Bounds>) {
        assign(to.min, from.min);
        assign(to.max, from.max);
    } else {
        static_assert(sizeof(To) == sizeof(From) && std::is_trivially_copyable_v<To>);
        std::memcpy(static_cast<void*>(&to), &from, sizeof to);
    }
}

struct CopyToC {
    void operator()(auto& c, const auto& cpp) const { assign(c, cpp); }
    template <typename Enum>
    void operator()(std::uint32_t& c, Enum cpp, Enum /*last*/, const char* /*name*/) const {
        c = static_cast<std::uint32_t>(cpp);
    }
};

struct CopyToCpp {
    void operator()(const auto& c, auto& cpp) const { assign(cpp, c); }
    template <typename Enum>
    void operator()(std::uint32_t c, Enum& cpp, Enum last, const char* name) const {
        cpp = checkedEnum(c, last, name);
    }
};

/// For a struct in which a member that is all zeros stands for its default.
struct CopyToCppUnlessZero {
    void operator()(const auto& c, auto& cpp, const auto&... enumeration) const {
        const auto bytes = std::as_bytes(std::span(&c, 1));
        if (std::ranges::any_of(bytes, [](std::byte byte) { return byte != std::byte{0}; })) {
            CopyToCpp{}(c, cpp, enumeration...);
        }
    }
};

/// With no argument, the defaults.
template <typename C>
C toC(const typename Twin<C>::Cpp& cpp = {}) {
    C c{};
    Twin<C>::members(c, cpp, CopyToC{});
    return c;
}

template <typename C>
typename Twin<C>::Cpp toCpp(const C& c) {
    typename Twin<C>::Cpp cpp;
    Twin<C>::members(c, cpp, CopyToCpp{});
    return cpp;
}

template <typename C>
typename Twin<C>::Cpp input(const C* given, const char* name) {
    return toCpp(readStruct(given, toC<C>(), name));
}

template <>
struct Twin<TcSectionPos> {
    using Cpp = SectionPos;
    static void members(auto& c, auto& cpp, auto copy) {
        copy(c.x, cpp.x);
        copy(c.y, cpp.y);
        copy(c.z, cpp.z);
        copy(c.level, cpp.level);
    }
};

}  // namespace terracull::c_api
