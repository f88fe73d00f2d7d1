// The engines that MeshStore is tested with. Each is one more instance to compile, so each differs in many ways.
#pragma once

#include "support/host_chunk.hpp"

namespace terracull::test {

inline constexpr MeshSetup kPlainMeshes;

inline constexpr MeshSetup kOldFashioned{.name = "OldFashioned",
                                         .space = Space::World,
                                         .trailingBytes = 20,
                                         .verticesPerFace = 6,
                                         .gridOffset = -0.5F,
                                         .chunkSize = {32, 256, 32},
                                         .merged = false,
                                         .doubleSidedCutout = false};

inline constexpr MeshSetup kWorldTriangles{.name = "WorldTriangles",
                                           .space = Space::World,
                                           .leadingBytes = 8,
                                           .indexBits = 32,
                                           .verticesPerFace = 3,
                                           .chunkSize = {32, 32, 32},
                                           .passCount = 4};

inline constexpr MeshSetup kPagedBytes{.name = "PagedBytes",
                                       .space = Space::ChunkByStorage,
                                       .positionType = PositionType::Uint8,
                                       .scale = 0.125,
                                       .offset = {-8, -6, -5},
                                       .leadingBytes = 1,
                                       .trailingBytes = 1,
                                       .quadIndices = {0, 1, 2, 2, 1, 3},
                                       .merged = false,
                                       .indirectCount = false,
                                       .pageBytes = 256 << 10};

inline constexpr MeshSetup kColumnsAlongZ{.name = "ColumnsAlongZ",
                                          .positionType = PositionType::Int16,
                                          .scale = 0.01,
                                          .leadingBytes = 2,
                                          .indexBits = 16,
                                          .verticesPerFace = 6,
                                          .quadIndices = {0, 1, 2, 2, 3, 0},
                                          .clockwise = true,
                                          .upAxis = 2,
                                          .chunkSize = {16, 256, 16},
                                          .sortCellSize = {16, 256, 16}};

inline constexpr MeshSetup kSwayingHalves{.name = "SwayingHalves",
                                          .positionType = PositionType::Half,
                                          .leadingBytes = 2,
                                          .quadIndices = {3, 0, 1, 1, 2, 3},
                                          .gridOffset = 0.5F,
                                          .padding = 0.5F};

inline constexpr MeshSetup kPackedTriangles{.name = "PackedTriangles",
                                            .space = Space::ChunkByStorage,
                                            .packed = true,
                                            .scale = 0.0625,
                                            .offset = {-8, -8, -8},
                                            .leadingBytes = 4,
                                            .verticesPerFace = 3,
                                            .clockwise = true,
                                            .upAxis = 0,
                                            .chunkSize = {48, 16, 32},
                                            .merged = false,
                                            .doubleSidedCutout = false};

inline constexpr MeshSetup kPagedWorld{.name = "PagedWorld",
                                       .space = Space::WorldFromCamera,
                                       .indexBits = 32,
                                       .quadIndices = {0, 2, 1, 1, 2, 3},
                                       .chunkSize = {32, 32, 32},
                                       .sortCellSize = {32, 32, 32},
                                       .merged = false,
                                       .pageBytes = 2 << 20};

inline constexpr MeshSetup kSignedBytes{.name = "SignedBytes",
                                        .positionType = PositionType::Int8,
                                        .scale = 0.125,
                                        .offset = {9, 9, 9},
                                        .trailingBytes = 1,
                                        .clockwise = true,
                                        .passCount = 5};

inline constexpr MeshSetup kWeldedShorts{.name = "WeldedShorts",
                                         .positionType = PositionType::Uint16,
                                         .scale = 1.0 / 2048,
                                         .offset = {-8, -8, -8},
                                         .leadingBytes = 2,
                                         .indexBits = 16,
                                         .welded = true,
                                         .verticesPerFace = 3};

inline constexpr std::array kMeshSetups{kPlainMeshes,   kOldFashioned,    kWorldTriangles, kPagedBytes,  kColumnsAlongZ,
                                        kSwayingHalves, kPackedTriangles, kPagedWorld,     kSignedBytes, kWeldedShorts};

}  // namespace terracull::test
