#include "terrain/quad_drawer.hpp"

#include "common/fail.hpp"
#include "gl/shader.hpp"

#include <glm/geometric.hpp>

#include <cctype>

namespace terracull::detail {
namespace {

constexpr int kStorageBindings = 3;
constexpr int kShapeSteps = 256;

GLuint checkedBinding(const Device& gl, int first) {
    gl.require(GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS, "GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS", kStorageBindings);
    const int highest = std::min(gl.integer(GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS) - kStorageBindings,
                                 gl.integer(GL_MAX_UNIFORM_BUFFER_BINDINGS) - 1);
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
    return {gl, "terracull shapes", packed.size() * sizeof(glm::uvec4), 0, packed.data()};
}

}  // namespace

QuadDrawer::QuadDrawer(Core& core, const TerrainDesc& desc)
    : core_(core),
      binding_(checkedBinding(core.gl, desc.firstBinding)),
      shapes_(uploadShapes(core.gl, desc.shapes)),
      pattern_(core.gl, "terracull index pattern") {
    GLuint name = 0;
    core.gl.CreateVertexArrays(1, &name);
    vertexArray_ = {core.gl, name};
    cover(layout::kQuadsPerListCommand);
}

void QuadDrawer::cover(std::size_t quads) {
    if (quads * kIndicesPerQuad * sizeof(std::uint32_t) <= pattern_.bytes()) return;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t quad = 0; quad < std::bit_ceil(quads); ++quad) {
        for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) indices.push_back(quad * kVerticesPerQuad + corner);
    }
    pattern_ = Buffer(core_.gl, "terracull index pattern", indices.size() * sizeof(std::uint32_t), 0, indices.data());
    core_.gl.VertexArrayElementBuffer(vertexArray_.name(), pattern_.name());
}

std::string QuadDrawer::glsl() const {
    const std::string source = shaderSource("terrain_vertex.glsl", concat("#define TC_BINDING ", binding_, "\n"));
    // The text shares the host's global scope, so each kName becomes tckName.
    std::string prefixed;
    for (std::size_t i = 0; i < source.size(); ++i) {
        const auto at = [&](std::size_t index) { return static_cast<unsigned char>(source[index]); };
        if (source[i] == 'k' && std::isalnum(at(i - 1)) == 0 && std::isupper(at(i + 1)) != 0) prefixed += "tc";
        prefixed += source[i];
    }
    return prefixed;
}

QuadDrawer::Scope::Scope(const QuadDrawer& drawer, ViewState& camera)
    : gl_(drawer.core_.gl),
      binding_(drawer.binding_),
      vertexArray_(gl_.integer(GL_VERTEX_ARRAY_BINDING)),
      uniforms_(gl_, GL_UNIFORM_BUFFER, binding_, 1),
      storage_(gl_, GL_SHADER_STORAGE_BUFFER, binding_, kStorageBindings),
      faceCulling_(gl_, GL_CULL_FACE),
      primitiveRestart_(gl_, GL_PRIMITIVE_RESTART),
      draw_(gl_, GL_UNSIGNED_INT) {
    camera.uploadCamera();
    drawer.core_.sections.flush();
    gl_.BindVertexArray(drawer.vertexArray_.name());
    gl_.BindBufferRange(GL_UNIFORM_BUFFER, binding_, camera.uniforms.name(), 0, sizeof(layout::TcView));
    gl_.BindBufferBase(GL_SHADER_STORAGE_BUFFER, binding_ + 1, drawer.core_.sections.records().name());
    gl_.BindBufferBase(GL_SHADER_STORAGE_BUFFER, binding_ + 2, drawer.shapes_.name());
}

QuadDrawer::Scope::~Scope() {
    gl_.BindVertexArray(vertexArray_);
}

void QuadDrawer::Scope::draw(const Buffer& quads, const IndirectCommands& commands) const {
    if (commands.maxCount == 0) return;
    gl_.BindBufferBase(GL_SHADER_STORAGE_BUFFER, binding_, quads.name());
    draw_(commands);
}

}  // namespace terracull::detail
