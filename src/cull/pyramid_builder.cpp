#include "cull/pyramid_builder.hpp"

#include "common/fail.hpp"
#include "packing/view_block.hpp"

namespace terracull::detail {
namespace {

// The work groups of pyramid_base.comp and resolve_depth.comp.
constexpr glm::ivec2 kBaseGroup(16, 4);
constexpr glm::ivec2 kResolveGroup(8, 8);
constexpr int kPixelsPerBaseThread = 2 << layout::kPyramidShift;

Program resolverOf(const Device& gl, bool multisampled, bool layered) {
    return {gl,
            {cullShader("cull/resolve_depth.comp")},
            concat("#define MULTISAMPLED ", multisampled, "\n#define LAYERED ", layered, "\n")};
}

std::size_t resolverFor(TextureKind kind) {
    return kind == TextureKind::Array ? 0 : kind == TextureKind::Multisampled ? 1 : 2;
}

glm::uvec2 tilesOver(const Viewport& viewport, const glm::ivec2& tile) {
    return (glm::ivec2(viewport.width, viewport.height) + tile - 1) / tile;
}

}  // namespace

void Pyramid::fit(const Device& gl, const glm::ivec2& size) {
    levels.fit(gl, {.size = pyramidBaseFor(size) * glm::ivec2(2, 3) / 2}, "terracull pyramid");
}

PyramidBuilder::PyramidBuilder(const Device& gl)
    : gl_(gl),
      base_(gl, {cullShader("cull/pyramid_base.comp")}),
      top_(gl, {cullShader("cull/pyramid_top.comp")}),
      resolvers_{resolverOf(gl, false, true), resolverOf(gl, true, false), resolverOf(gl, true, true)} {
    compileTogether({&base_, &top_});
}

void PyramidBuilder::prepare(const DepthInput& depth, const glm::ivec2& size, Pyramid& pyramid) const {
    if (depth.texture == 0) return;
    if (depth.needsResolve()) {
        resolvers_[resolverFor(depth.kind)].linked();
        pyramid.resolved.fit(gl_, {.size = size}, "terracull resolved depth");
    }
    pyramid.fit(gl_, size);
}

void PyramidBuilder::resolve(Compute& compute, const DepthInput& depth, const Viewport& viewport,
                             const Texture& target) const {
    const glm::uvec2 tiles = tilesOver(viewport, kResolveGroup);
    compute.use(
        resolvers_[resolverFor(depth.kind)], {},
        {{"viewportX", viewport.x}, {"viewportY", viewport.y}, {"layer", depth.layer}, {"samples", viewport.samples}});
    compute.bindTexture(layout::kDepthUnit, depth.texture, depth.kind);
    compute.bindImage(target);
    compute.dispatch(tiles.x, tiles.y);
    compute.imageBarrier();
}

void PyramidBuilder::build(Compute& compute, const DepthInput& depth, const ViewCamera& camera,
                           const Pyramid& pyramid) const {
    compute.bindTexture(layout::kPyramidUnit, 0);
    if (depth.texture == 0) return compute.bindTexture(layout::kDepthUnit, 0);

    compute.attachmentBarrier();
    if (depth.needsResolve()) resolve(compute, depth, camera.camera().viewport, pyramid.resolved);
    reduce(compute, depth.needsResolve() ? pyramid.resolved.name() : depth.texture, camera, pyramid);
}

void PyramidBuilder::reduce(Compute& compute, GlName depth, const ViewCamera& camera, const Pyramid& pyramid) const {
    const DebugGroup stage = compute.stage("pyramid");
    const Viewport& viewport = camera.camera().viewport;
    const glm::uvec2 baseTiles = tilesOver(viewport, kBaseGroup * kPixelsPerBaseThread);
    compute.use(base_);
    compute.bindTexture(layout::kDepthUnit, depth);
    compute.bindImage(pyramid.levels);
    compute.dispatch(baseTiles.x, baseTiles.y);
    compute.imageBarrier();

    const glm::uvec2 topTiles = tilesOver(viewport, glm::ivec2(layout::kTopTexelPixels));
    for (std::uint32_t y = 0; y < topTiles.y; y += gl_.driver.maxWorkGroups) {
        for (std::uint32_t x = 0; x < topTiles.x; x += gl_.driver.maxWorkGroups) {
            compute.use(top_, {}, {{"firstTileX", x}, {"firstTileY", y}});
            compute.dispatch(topTiles.x - x, topTiles.y - y);
        }
    }
    compute.imageBarrier();
    compute.bindTexture(layout::kPyramidUnit, pyramid.levels.name());
}

}  // namespace terracull::detail
