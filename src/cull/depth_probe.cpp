#include "cull/depth_probe.hpp"

#include "common/fail.hpp"

#include <cmath>

namespace terracull::detail {
namespace {

constexpr glm::ivec2 kProbedSize{8, 8};
constexpr Viewport kProbedViewport{0, 0, kProbedSize.x, kProbedSize.y};
constexpr glm::ivec2 kFarPixel{5, 0};

/// What probe_depth.comp writes: a square of pixels, a square of texels of level 0, and the top texel four times.
using Findings = std::array<float, 12>;

/// The far pixel is the second of its square, and lies in the second texel.
Findings expectedFindings(float depth, float farDepth) {
    Findings nearness;
    nearness.fill(1.0F - depth);
    for (const std::size_t i : {1, 5, 8, 9, 10, 11}) nearness[i] = 1.0F - farDepth;
    return nearness;
}

}  // namespace

std::string probeDepth(const Device& gl, StagingRing& ring, const ComputeDefaults& defaults, PyramidBuilder& builder) {
    const Program program(gl, {cullShader("cull/probe_depth.comp")});
    const Buffer results(gl, "terracull depth probe", sizeof(Findings));
    ViewCamera camera(gl, ring);
    camera.set({.clipFromOrigin = glm::dmat4(1.0), .viewport = kProbedViewport});
    Pyramid pyramid;

    // Each format has depths of its own, so that nothing left over from the one before can pass.
    float depth = 0.0F;
    for (const TextureFormat format :
         {TextureFormat::Depth16, TextureFormat::Depth24, TextureFormat::Depth24Stencil, TextureFormat::DepthFloat}) {
        depth += 0.125F;
        const float farDepth = depth + 0.375F;
        DepthTarget target;
        target.fit(gl, {format, kProbedSize}, "terracull depth probe", true);
        target.clear(gl, depth);
        std::optional<DrawingInto> stillBound;
        target.drawPixel(gl, kFarPixel, farDepth, stillBound);

        const DepthInput input{.texture = target.texture().name()};
        layout::TcView block = camera.pack();
        input.describeIn(block, kProbedViewport);
        camera.upload(block);
        builder.prepare(input, kProbedSize, pyramid);

        Compute compute(gl, defaults, "terracull depth probe");
        compute.bindUniforms(layout::kViewBinding, camera.buffer());
        // These shaders declare the other two blocks, and read neither.
        compute.bindUniforms(layout::kFrustumBinding, defaults.buffers[0]);
        compute.bindUniforms(layout::kPassBinding, defaults.buffers[0]);
        builder.build(compute, input, camera, pyramid);
        compute.use(program, {{"Findings", results}});
        compute.dispatch(1);
        compute.finish();

        Findings found{};
        results.read(std::as_writable_bytes(std::span(found)));
        const Findings expected = expectedFindings(depth, farDepth);
        for (std::size_t i = 0; i < found.size(); ++i) {
            if (std::abs(found[i] - expected[i]) < 1e-4F) continue;
            return concat("a compute shader read a depth of ", 1.0F - expected[i], " as ", 1.0F - found[i], " on ",
                          gl.driver.renderer);
        }
    }
    return {};
}

}  // namespace terracull::detail
