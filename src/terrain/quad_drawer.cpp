#include "terrain/quad_drawer.hpp"

#include "common/fail.hpp"
#include "terrain/layouts.hpp"

#include <bit>

namespace terracull::detail {
namespace {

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

}  // namespace

QuadDrawer::QuadDrawer(const Device& gl, StagingRing& ring, const Looks& looks, int firstBinding)
    : gl_(gl),
      ring_(ring),
      looks_(looks),
      binding_(checkedBinding(gl.driver, firstBinding)),
      pattern_(gl, "terracull index pattern"),
      amended_(gl, "terracull amended view block", looks.hasLevels() ? sizeof(layout::TcView) : 0) {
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
    return concat("#define TC_BINDING ", binding_, "\n", gl_.driver.parkIdleVertices ? "#define TC_PARKS_IDLE 1\n" : "",
                  looks_.vertexDefines(), terrainShader("terrain/terrain_vertex.glsl"));
}

const Buffer& QuadDrawer::viewBlockFor(const ViewCamera& camera, const ViewCamera* chooser) const {
    if (!looks_.hasLevels() || chooser == &camera) return camera.buffer();
    layout::TcView block = camera.block();
    if (chooser != nullptr) {
        block.lodEye = chooser->block().lodEye;
        block.lodReachSquared = chooser->block().lodReachSquared;
        block.lodLowestRefined = chooser->block().lodLowestRefined;
    } else {
        block.flags |= layout::tcHostChoosesSections;
    }
    ring_.upload(amended_, 0, std::span<const layout::TcView>(&block, 1));
    return amended_;
}

QuadDrawer::Scope::Scope(const QuadDrawer& drawer, const ViewCamera& camera, const ViewCamera* chooser,
                         const IndirectDraw& issue)
    : issue_(issue), bound_(drawer.gl_, drawer.pattern_, drawer.binding_, drawer.viewBlockFor(camera, chooser)) {
    bound_.bindStorage(2, drawer.looks_.tables.buffer());
}

void QuadDrawer::Scope::draw(const Buffer& quads, const BufferRange& sections, const IndirectCommands& commands) const {
    if (commands.maxCount == 0) return;
    bound_.bindStorage(0, quads);
    bound_.bindStorage(1, sections);
    issue_(commands);
}

}  // namespace terracull::detail
