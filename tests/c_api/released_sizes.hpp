// The sizes that the first release's header gave its structs, with their padding, where a pointer has 64 bits.
#pragma once

#include "c_api/support.hpp"

#include <cstddef>
#include <cstring>

inline constexpr bool kWidePointers = sizeof(void*) == 8;
inline constexpr size_t kReleasedQuadDescBytes = 44;
inline constexpr size_t kReleasedShapeBytes = 44;
inline constexpr size_t kReleasedMaterialBytes = 56;
inline constexpr size_t kReleasedMeshOptionsBytes = kWidePointers ? 24 : 16;
inline constexpr size_t kReleasedLayerMeshBytes = kWidePointers ? 96 : 76;
inline constexpr size_t kReleasedTerrainDescBytes = kWidePointers ? 56 : 40;
inline constexpr size_t kReleasedSectionUpdateBytes = kWidePointers ? 32 : 28;

// A program of that release leaves its padding unset, so no later member may begin there.
static_assert(offsetof(TcQuadDesc, lowering) >= kReleasedQuadDescBytes);
static_assert(offsetof(TcShape, skew) >= kReleasedShapeBytes);
static_assert(offsetof(TcMaterial, hasFluid) >= kReleasedMaterialBytes);
static_assert(offsetof(TcMeshOptions, smoothLight) >= kReleasedMeshOptionsBytes);
static_assert(offsetof(TcLayerMesh, cornerShades) >= kReleasedLayerMeshBytes);
static_assert(offsetof(TcTerrainDesc, movingBits) >= kReleasedTerrainDescBytes);
static_assert(offsetof(TcSectionUpdate, words) >= kReleasedSectionUpdateBytes);

inline constexpr unsigned char kRubbish = 0x7F;

/// `value` as such a program holds it: with rubbish from `endOfMembers` on, in its padding and beyond.
template <typename T>
T asReleased(T value, size_t size, size_t endOfMembers) {
    value.structSize = static_cast<uint32_t>(size);
    std::memset(reinterpret_cast<std::byte*>(&value) + endOfMembers, kRubbish, sizeof value - endOfMembers);
    return value;
}

/// An array of structs that have no padding, with the stride of that release.
template <typename T>
std::vector<T> packedAsReleased(const std::vector<T>& values, size_t size) {
    std::vector<T> storage(values.size());
    std::memset(storage.data(), kRubbish, storage.size() * sizeof(T));
    for (size_t i = 0; i < values.size(); ++i) {
        const T element = asReleased(values[i], size, size);
        std::memcpy(reinterpret_cast<std::byte*>(storage.data()) + i * size, &element, size);
    }
    return storage;
}
