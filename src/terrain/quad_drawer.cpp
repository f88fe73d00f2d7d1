#include "terrain/quad_drawer.hpp"

#include "common/fail.hpp"
#include "terrain/layouts.hpp"

#include <glm/geometric.hpp>

namespace terracull::detail {
namespace {

constexpr int kShapeSteps = 256;

std::uint32_t checkedBinding(const Driver& driver, int first) {
    constexpr int kBlocks = BoundIndexArray::kStorageBindings;
    if (driver.maxVertexStorageBlocks < kBlocks) {
        fail(ErrorCode::UnsupportedContext, "GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS is ", driver.maxVertexStorageBlocks,
             "; Terrain needs ", kBlocks);
    }
    const int highest = std::min(driver.maxStorageBindings - kBlocks, driver.maxUniformBindings - 1);
    if (first < 0 || first > highest) {
        fail(ErrorCode::InvalidArgument, "TerrainDesc::firstBinding is ", first, "; it must be from 0 to ", highest);
    }
    return first;
}

/// The corner and the two edges, each as three signed 10-bit numbers.
glm::uvec4 packShape(const Shape& shape, std::size_t index) {
    // Corners are rounded rather than edges, so that shapes which meet still do.
    const auto steps = [](const glm::vec3& point) { return glm::round(point * static_cast<float>(kShapeSteps)); };
    const glm::vec3 corner = steps(shape.corner);
    const glm::vec3 u = steps(shape.corner + shape.edgeU) - corner;
    const glm::vec3 v = steps(shape.corner + shape.edgeV) - corner;
    for (const glm::vec3& point : {corner, corner + u, corner + v, corner + u + v}) {
        for (int axis = 0; axis < 3; ++axis) {
            if (!(point[axis] >= 0.0F && point[axis] <= kShapeSteps)) {
                fail(ErrorCode::InvalidArgument, "shape ", index, " reaches ", "xyz"[axis], " = ",
                     point[axis] / kShapeSteps, "; it must stay in its cell, from 0 to 1");
            }
        }
    }
    if (glm::cross(u, v) == glm::vec3(0.0F)) fail(ErrorCode::InvalidArgument, "shape ", index, " has no area");
    const auto pack = [](const glm::vec3& vector) {
        const glm::uvec3 fields = glm::uvec3(glm::ivec3(vector)) & 0x3FFU;
        return fields.x | fields.y << 10 | fields.z << 20;
    };
    return {pack(corner), pack(u), pack(v), 0};
}

Buffer uploadShapes(const Device& gl, std::span<const Shape> shapes) {
    std::vector<glm::uvec4> packed(std::max<std::size_t>(shapes.size(), 1), glm::uvec4(0));
    for (std::size_t i = 0; i < shapes.size(); ++i) packed[i] = packShape(shapes[i], i);
    return {gl, "terracull shapes", packed.size() * sizeof(glm::uvec4), packed.data()};
}

}  // namespace

QuadDrawer::QuadDrawer(const Device& gl, const TerrainDesc& desc)
    : gl_(gl),
      binding_(checkedBinding(gl.driver, desc.firstBinding)),
      shapes_(uploadShapes(gl, desc.shapes)),
      pattern_(gl, "terracull index pattern") {
    cover(layout::tcFacesPerInstance);
}

void QuadDrawer::cover(std::size_t quads) {
    if (quads * kIndicesPerQuad * sizeof(std::uint32_t) <= pattern_.bytes()) return;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t quad = 0; quad < std::bit_ceil(quads); ++quad) {
        for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) indices.push_back(quad * kVerticesPerQuad + corner);
    }
    pattern_.setIndices(indices);
}

std::string QuadDrawer::glsl() const {
    return concat("#define TC_BINDING ", binding_, "\n", terrainShader("terrain/terrain_vertex.glsl"));
}

QuadDrawer::Scope::Scope(const QuadDrawer& drawer, const ViewCamera& camera, const IndirectDraw& issue)
    : issue_(issue), bound_(drawer.gl_, drawer.pattern_, drawer.binding_, camera.buffer()) {
    bound_.bindStorage(2, drawer.shapes_);
}

void QuadDrawer::Scope::draw(const Buffer& quads, const BufferRange& sections, const IndirectCommands& commands) const {
    if (commands.maxCount == 0) return;
    bound_.bindStorage(0, quads);
    bound_.bindStorage(1, sections);
    issue_(commands);
}

}  // namespace terracull::detail
