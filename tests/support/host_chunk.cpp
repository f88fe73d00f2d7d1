#include "support/host_chunk.hpp"

#include <glm/geometric.hpp>
#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace terracull::test {
namespace {

constexpr int kPackedBits = 10;

glm::dvec3 readPacked(const std::byte* position) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, position, sizeof bits);
    return glm::uvec3(bits, bits >> kPackedBits, bits >> 2 * kPackedBits) & ((1U << kPackedBits) - 1);
}

template <typename T>
glm::dvec3 writeWhole(const glm::dvec3& value, std::byte* position) {
    const glm::vec<3, T> whole(glm::ivec3(glm::round(value)));
    if (glm::dvec3(whole) != glm::round(value)) throw std::logic_error("a position does not fit its type");
    std::memcpy(position, &whole, sizeof whole);
    return whole;
}

/// Returns the three numbers as they were stored.
glm::dvec3 writeNumbers(const MeshSetup& setup, const glm::dvec3& value, std::byte* position) {
    if (setup.packed) {
        const glm::uvec3 whole(glm::round(value));
        const std::uint32_t bits = whole.x | whole.y << kPackedBits | whole.z << 2 * kPackedBits;
        std::memcpy(position, &bits, sizeof bits);
        if (readPacked(position) != glm::round(value)) throw std::logic_error("a position does not fit its bits");
        return whole;
    }
    switch (setup.positionType) {
        case PositionType::Int8: return writeWhole<std::int8_t>(value, position);
        case PositionType::Uint8: return writeWhole<std::uint8_t>(value, position);
        case PositionType::Int16: return writeWhole<std::int16_t>(value, position);
        case PositionType::Uint16: return writeWhole<std::uint16_t>(value, position);
        case PositionType::Half: {
            const auto halves = glm::packHalf(glm::vec3(value));
            std::memcpy(position, &halves, sizeof halves);
            return glm::unpackHalf(halves);
        }
        default: {
            const glm::vec3 floats(value);
            std::memcpy(position, &floats, sizeof floats);
            return floats;
        }
    }
}

/// The corner of a quad that each of its vertices must hold, if `quadIndices` are to cut it from corner 0 to corner 2.
std::array<int, 4> cornersOfVertices(const std::array<std::uint8_t, 6>& quadIndices) {
    int lone = 0;
    while (std::ranges::count(quadIndices, quadIndices[lone]) > 1) ++lone;
    std::array corners{3, 3, 3, 3};
    for (int corner = 0; corner < 3; ++corner) corners[quadIndices[(lone + 2 + corner) % 3]] = corner;
    return corners;
}

/// As the engine draws them.
std::vector<Face> drawnFaces(const MeshSetup& setup, const std::vector<Face>& faces, bool doubleSidedPass) {
    std::vector<Face> drawn;
    const auto add = [&](const Face& face) {
        const auto& [a, b, c, d] = face.corners;
        if (setup.verticesPerFace != 3 || face.isTriangle()) return drawn.push_back(face);
        drawn.push_back({{a, b, c, c}, face.facing, false, face.data});
        drawn.push_back({{a, c, d, d}, face.facing, false, face.data});
    };
    for (const Face& face : faces) {
        add(setup.clockwise ? backOf(face) : face);
        if (face.doubleSided && !doubleSidedPass) add(setup.clockwise ? face : backOf(face));
    }
    return drawn;
}

std::uint32_t layerBits(const Face& face, const glm::ivec3& origin) {
    const glm::vec3 normal = glm::abs(glm::cross(face.corners[1] - face.corners[0], face.corners[2] - face.corners[0]));
    const int axis = normal.x >= std::max(normal.y, normal.z) ? 0 : normal.y >= normal.z ? 1 : 2;
    const int plane = origin[axis] + static_cast<int>(std::round(face.corners[0][axis]));
    return static_cast<std::uint32_t>(layerValue(face.data, axis, plane) - 1) << 24;
}

/// Stores the vertices last to first, each distinct one once, and returns where each went.
std::vector<std::uint32_t> indexVertices(std::vector<std::byte>& vertices, std::size_t strideBytes) {
    std::vector<std::uint32_t> indices(vertices.size() / strideBytes);
    std::map<std::string_view, std::uint32_t> placed;
    std::vector<std::byte> distinct;
    for (std::size_t i = indices.size(); i-- > 0;) {
        const std::byte* vertex = &vertices[i * strideBytes];
        const auto [place, isNew] =
            placed.try_emplace({reinterpret_cast<const char*>(vertex), strideBytes}, placed.size());
        if (isNew) distinct.insert(distinct.end(), vertex, vertex + strideBytes);
        indices[i] = place->second;
    }
    vertices = std::move(distinct);
    return indices;
}

}  // namespace

std::uint32_t MeshSetup::tagsOffsetBytes() const {
    constexpr std::array<std::uint32_t, 6> kBytesByType{12, 6, 3, 3, 6, 6};
    return leadingBytes + (packed ? 4 : kBytesByType[static_cast<int>(positionType)]);
}

MeshFormat MeshSetup::format() const {
    MeshFormat format{.strideBytes = tagsOffsetBytes() + std::uint32_t{sizeof(VertexTags)} + trailingBytes,
                      .positionOffsetBytes = leadingBytes,
                      .positionType = positionType,
                      .scale = glm::dvec3(scale),
                      .offset = offset,
                      .chunkRelative = chunkRelative(),
                      .indexBits = indexBits,
                      .verticesPerFace = verticesPerFace,
                      .quadIndices = quadIndices,
                      .clockwise = clockwise,
                      .gridOffset = glm::vec3(gridOffset),
                      .sortCellSize = turned(sortCellSize)};
    if (packed) {
        format.positionOffsetBytes = 0;
        format.readPosition = [at = leadingBytes](const std::byte* vertex) { return readPacked(vertex + at); };
    }
    return format;
}

HostChunk::HostChunk(const MeshSetup& setup, std::uint64_t chunkKey, const glm::ivec3& chunkOrigin,
                     const ChunkFaces& faces, std::uint32_t chunkWord)
    : key(chunkKey), origin(setup.turned(chunkOrigin)), word(chunkWord), parts(faces.size()) {
    const std::size_t strideBytes = setup.format().strideBytes;
    const std::array<int, 4> cornerOf = cornersOfVertices(setup.quadIndices);
    const glm::dvec3 shift = glm::dvec3(setup.chunkRelative() ? glm::ivec3(0) : origin) + double{setup.gridOffset};
    const int perFace = setup.verticesPerFace;
    for (std::uint32_t pass = 0; pass < faces.size(); ++pass) {
        Part& part = parts[pass];
        part.firstFace = corners.size();
        for (const Face& face : drawnFaces(setup, faces[pass], Pass{pass} == Pass::Second && setup.doubleSidedCutout)) {
            const VertexTags tags{
                word, setup.welded ? 0 : static_cast<std::uint32_t>(corners.size()) | layerBits(face, chunkOrigin)};
            std::array<glm::dvec3, 4>& stored = corners.emplace_back();
            const auto first = static_cast<std::uint32_t>(part.vertices.size() / strideBytes);
            for (int i = 0; i < perFace; ++i) {
                const int corner = perFace == 3 ? i : cornerOf[perFace == 4 ? i : setup.quadIndices[i]];
                // Read as a float or a half, this rubbish is not a number.
                std::byte* vertex = &*part.vertices.insert(part.vertices.end(), strideBytes, std::byte{0xFF});
                const glm::dvec3 position = glm::dvec3(setup.turned(face.corners[corner])) + shift;
                const glm::dvec3 numbers = (position - setup.offset) / setup.scale;
                stored[corner] = writeNumbers(setup, numbers, vertex + setup.leadingBytes) * setup.scale + setup.offset;
                std::memcpy(vertex + setup.tagsOffsetBytes(), &tags, sizeof tags);
            }
            if (perFace == 3) stored[3] = stored[2];
            for (int i = 0; i < (perFace == 3 ? 3 : 6); ++i) {
                part.triangles.push_back(first + (perFace == 4 ? setup.quadIndices[i] : i));
            }
        }

        PassMesh mesh{.pass = Pass{pass}};
        if (setup.indexBits != 0) {
            std::vector<std::uint32_t> indices = indexVertices(part.vertices, strideBytes);
            for (std::uint32_t& index : part.triangles) index = indices[index];
            const bool fitsNarrow = part.vertices.size() / strideBytes <= 65536;
            if (setup.indexBits == 16 && !fitsNarrow) throw std::logic_error("too many vertices for 16-bit indices");
            // A store of wide indices takes narrow ones too.
            if (setup.indexBits == 16 || (fitsNarrow && word % 3 == 2)) {
                part.narrowIndices.assign(indices.begin(), indices.end());
                mesh.indices = std::span<const std::uint16_t>(part.narrowIndices);
            } else {
                part.wideIndices = std::move(indices);
                mesh.indices = std::span<const std::uint32_t>(part.wideIndices);
            }
        }
        mesh.vertices = part.vertices;
        // Some engines list the passes in which they have nothing, and some leave them out.
        if (!part.vertices.empty() || (word % 2 == 1 && !corners.empty())) meshes.push_back(mesh);
    }
}

std::size_t HostChunk::bytes() const {
    std::size_t sum = 0;
    for (const Part& part : parts)
        sum += part.vertices.size() + 2 * part.narrowIndices.size() + 4 * part.wideIndices.size();
    return sum;
}

}  // namespace terracull::test
