#include "mesh_store/vertex_format.hpp"

#include "common/fail.hpp"
#include "packing/projection.hpp"

#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace terracull::detail {
namespace {

constexpr std::array<std::uint32_t, 6> kPositionBytes{12, 6, 3, 3, 6, 6};  // By PositionType.
constexpr int kLargestSortCell = kSectionSize << kMaxLevel;
// A scale such as 0.1 leaves whole numbers a little off. The margins cover far more than this.
constexpr double kWholeEnough = 0x1p-24;

template <typename T>
void require(bool holds, const char* field, const T& value, const char* rule) {
    if (!holds) fail(ErrorCode::InvalidArgument, "MeshFormat::", field, " is ", value, "; it must be ", rule);
}

/// A float such as 0.01F is too far from the hundredth that it stands for, and would leave no face on the grid.
double intendedScale(double scale) {
    const double fraction = 1.0 / std::round(1.0 / scale);
    return std::abs(fraction - scale) <= 0x1p-24 * std::abs(scale) ? fraction : scale;
}

template <typename T>
glm::vec<3, T> load(const std::byte* position) {
    std::array<T, 3> numbers;
    std::memcpy(numbers.data(), position, sizeof numbers);
    return {numbers[0], numbers[1], numbers[2]};
}

[[noreturn]] void failPosition(std::size_t vertex, const glm::dvec3& at) {
    const bool finite = std::isfinite(at.x) && std::isfinite(at.y) && std::isfinite(at.z);
    fail(finite ? ErrorCode::CoordinateOutOfRange : ErrorCode::InvalidBounds, "vertex ", vertex, " is at (", at.x, ", ",
         at.y, ", ", at.z, "); positions must be finite, and within ", kMaxCoordinate, " of zero");
}

}  // namespace

VertexFormat::VertexFormat(const MeshFormat& format) : MeshFormat(format) {
    const auto type = static_cast<std::size_t>(positionType);
    require(strideBytes != 0, "strideBytes", strideBytes, "the size of a vertex");
    require(type < kPositionBytes.size(), "positionType", type, "a PositionType");
    if (!readPosition && std::uint64_t{positionOffsetBytes} + kPositionBytes[type] > strideBytes) {
        fail(ErrorCode::InvalidArgument, "a position of ", kPositionBytes[type], " bytes at offset ",
             positionOffsetBytes, " ends past MeshFormat::strideBytes, which is ", strideBytes);
    }
    require(indexBits == 0 || indexBits == 16 || indexBits == 32, "indexBits", indexBits, "0, 16 or 32");
    if (verticesPerFace == 0) verticesPerFace = indexBits != 0 ? 6 : 4;
    require(verticesPerFace == 3 || verticesPerFace == 4 || verticesPerFace == 6, "verticesPerFace", verticesPerFace,
            "0, 3, 4 or 6");
    for (int axis = 0; axis < 3; ++axis) {
        require(std::isfinite(scale[axis]) && scale[axis] != 0.0, "scale", scale[axis], "finite, and not 0");
        scale[axis] = intendedScale(scale[axis]);
        require(std::isfinite(offset[axis]), "offset", offset[axis], "finite");
        require(std::abs(gridOffset[axis]) < 1.0F, "gridOffset", gridOffset[axis], "above -1 and below 1");
        require(sortCellSize[axis] >= 1 && sortCellSize[axis] <= kLargestSortCell, "sortCellSize", sortCellSize[axis],
                "from 1 to 2048");
    }
    if (verticesPerFace != 4) return;
    for (const int corner : quadIndices) require(corner < 4, "quadIndices", corner, "from 0 to 3");
    pattern_ = quadIndices;
}

std::vector<glm::dvec3> VertexFormat::readPositions(std::span<const std::byte> vertices,
                                                    const glm::ivec3& chunkOrigin) const {
    std::vector<glm::dvec3> positions(vertices.size() / strideBytes);
    const glm::dvec3 shift = offset + glm::dvec3(chunkOrigin) - glm::dvec3(gridOffset);
    const auto readAll = [&](std::size_t offsetBytes, auto read) {
        for (std::size_t i = 0; i < positions.size(); ++i) {
            const glm::dvec3 at = glm::dvec3(read(&vertices[i * strideBytes + offsetBytes])) * scale + shift;
            for (int axis = 0; axis < 3; ++axis) {
                if (!(std::abs(at[axis]) <= kMaxCoordinate)) failPosition(i, at + glm::dvec3(gridOffset));
                const double whole = static_cast<std::int32_t>(at[axis] + std::copysign(0.5, at[axis]));
                positions[i][axis] = std::abs(at[axis] - whole) <= kWholeEnough ? whole : at[axis];
            }
        }
    };
    if (readPosition) {
        readAll(0, std::cref(readPosition));
        return positions;
    }
    const auto readAs = [&]<typename T>(T) {
        readAll(positionOffsetBytes, [](const std::byte* at) { return load<T>(at); });
    };
    switch (positionType) {
        case PositionType::Float: readAs(float{}); break;
        case PositionType::Int8: readAs(std::int8_t{}); break;
        case PositionType::Uint8: readAs(std::uint8_t{}); break;
        case PositionType::Int16: readAs(std::int16_t{}); break;
        case PositionType::Uint16: readAs(std::uint16_t{}); break;
        case PositionType::Half:
            readAll(positionOffsetBytes, [](const std::byte* at) { return glm::unpackHalf(load<std::uint16_t>(at)); });
    }
    return positions;
}

}  // namespace terracull::detail
