// What every function of the C API does at the boundary: catch exceptions, check pointers, and copy structs whose
// size is the caller's.
#pragma once

#include <terracull/terracull.h>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace terracull::c_api {

/// Inside a catch block: keeps the exception's message for tcLastError(), and gives its status.
TcStatus statusOfCurrentException() noexcept;

[[noreturn]] void failNull(const char* name);
[[noreturn]] void failEnum(const char* name, std::uint32_t value, std::uint32_t last);
void checkStructSize(const char* name, std::size_t given, std::size_t known);

template <typename Body>
TcStatus guarded(const Body& body) noexcept {
    try {
        body();
        return TC_OK;
    } catch (...) {
        return statusOfCurrentException();
    }
}

template <typename T>
T& need(T* pointer, const char* name) {
    if (!pointer) failNull(name);
    return *pointer;
}

template <typename T>
std::span<const T> needArray(const T* elements, std::size_t count, const char* name) {
    if (!elements && count > 0) failNull(name);
    return {elements, count};
}

template <typename Enum>
Enum checkedEnum(std::uint32_t value, Enum last, const char* name) {
    if (value > static_cast<std::uint32_t>(last)) failEnum(name, value, static_cast<std::uint32_t>(last));
    return static_cast<Enum>(value);
}

/// A caller built against an earlier header has a shorter struct, so it is only ever touched as bytes.
template <typename C>
std::uint32_t callerSize(const C* given, const char* name) {
    if (!given) failNull(name);
    std::uint32_t size = 0;
    std::memcpy(&size, given, sizeof size);
    checkStructSize(name, size, sizeof(C));
    return size;
}

/// The caller's struct, with `defaults` for the members that it lacks.
template <typename C>
C readStruct(const C* given, C defaults, const char* name) {
    const std::uint32_t size = callerSize(given, name);
    std::memcpy(&defaults, given, size);
    return defaults;
}

/// Visits an array whose stride is its elements' `structSize`.
template <typename C, typename Visit>
void forEachStruct(const C* first, std::size_t count, const char* name, const Visit& visit) {
    const auto* bytes = reinterpret_cast<const std::byte*>(first);
    for (std::size_t i = 0; i < count; ++i) {
        const auto* element = reinterpret_cast<const C*>(bytes);
        bytes += callerSize(element, name);
        visit(element);
    }
}

/// An output struct. It is checked when this is made, so that a call fails before it changes anything.
template <typename C>
class Output {
public:
    Output(C* target, const char* name) : target_(target), size_(callerSize(target, name)) {}
    Output(C* target, std::size_t size, const char* name) : target_(&need(target, name)), size_(size) {
        checkStructSize(name, size, sizeof(C));
    }

    void write(C value) const {
        value.structSize = static_cast<std::uint32_t>(size_);
        std::memcpy(target_, &value, size_);
    }

private:
    C* target_;
    std::size_t size_;
};

/// The body of an Init function.
template <typename C>
TcStatus initStruct(C* target, std::size_t size, const C& defaults) noexcept {
    return guarded([&] { Output<C>(target, size, "the struct").write(defaults); });
}

}  // namespace terracull::c_api
