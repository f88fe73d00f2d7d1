#pragma once

#include <terracull/terracull.h>

#include <gtest/gtest.h>

#include <vector>

#define EXPECT_OK(call) EXPECT_EQ(call, TcStatus{TC_OK}) << tcLastError()
#define ASSERT_OK(call) ASSERT_EQ(call, TcStatus{TC_OK}) << tcLastError()
#define EXPECT_STATUS(call, error) EXPECT_EQ(call, TcStatus{TC_ERROR_##error}) << tcLastError()

template <typename T>
T defaults(TcStatus (*init)(T*, size_t)) {
    T value;
    EXPECT_OK(init(&value, sizeof value));
    return value;
}

template <typename T>
T output() {
    return {.structSize = sizeof(T)};
}

inline int cellIndex(int x, int y, int z) {
    return ((y + 1) * TC_CELLS_SIDE + (z + 1)) * TC_CELLS_SIDE + (x + 1);
}

/// Air, and a solid cube whose data is 10 plus the facing.
inline std::vector<TcMaterial> airAndStone() {
    std::vector<TcMaterial> materials(2, defaults(tcMaterialInit));
    materials[1].form = TC_FORM_CUBE;
    for (uint32_t facing = 0; facing < TC_FACING_COUNT; ++facing) materials[1].data[facing] = 10 + facing;
    return materials;
}
