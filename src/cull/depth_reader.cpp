#include "cull/depth_reader.hpp"

#include "common/fail.hpp"
#include "cull/core.hpp"
#include "gl/shader.hpp"

#include <cmath>

namespace terracull::detail {
namespace {

constexpr int kTileSide = 8;  // Of the work groups of pyramid_base.comp and resolve_depth.comp.

// The host's own sampler state might compare, filter, or leave the texture incomplete.
Sampler makeSampler(const Device& gl) {
    GLuint name = 0;
    gl.CreateSamplers(1, &name);
    gl.SamplerParameteri(name, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl.SamplerParameteri(name, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl.SamplerParameteri(name, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.SamplerParameteri(name, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return {gl, name};
}

std::size_t resolverFor(GLenum target) {
    return target == GL_TEXTURE_2D_ARRAY ? 0 : target == GL_TEXTURE_2D_MULTISAMPLE ? 1 : 2;
}

glm::ivec2 divideUp(const glm::ivec2& value, int divisor) {
    return (value + divisor - 1) / divisor;
}

void bindImage(const Device& gl, const Texture& texture) {
    gl.BindImageTexture(0, texture.name(), 0, GL_FALSE, 0, GL_READ_WRITE, GL_R32F);
}

}  // namespace

DepthReader::DepthReader(const Device& gl)
    : gl_(gl),
      sampler_(makeSampler(gl)),
      base_(compileCompute(gl, "pyramid_base.comp")),
      top_(compileCompute(gl, "pyramid_top.comp")) {}

std::string DepthReader::probe() {
    constexpr std::array<GLenum, 3> kFormats{GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32F};
    constexpr std::array<float, 3> kDepths{0.25F, 0.5F, 0.75F};
    std::array<float, 3> found{};
    const Program program = compileCompute(gl_, "probe_depth.comp");
    const Buffer results(gl_, "terracull depth probe", sizeof found, 0, found.data());
    const SavedComputeState saved(gl_);
    gl_.UseProgram(program.name());
    gl_.BindBufferBase(GL_SHADER_STORAGE_BUFFER, TC_STORAGE_OWN, results.name());
    for (GLuint i = 0; i < kFormats.size(); ++i) {
        standIn_.fit(gl_, {.format = kFormats[i], .size = {4, 4}}, "terracull depth probe");
        gl_.ClearTexImage(standIn_.name(), 0, GL_DEPTH_COMPONENT, GL_FLOAT, &kDepths[i]);
        const BoundTexture bound(gl_, TC_TEXTURE_DEPTH, GL_TEXTURE_2D, standIn_.name(), sampler_.name());
        gl_.Uniform4ui(0, i, 0, 0, 0);
        gl_.DispatchCompute(1, 1, 1);
        gl_.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    }
    gl_.GetNamedBufferSubData(results.name(), 0, sizeof found, found.data());
    for (std::size_t i = 0; i < found.size(); ++i) {
        if (!(std::abs(found[i] - kDepths[i]) < 1e-4F)) {
            return concat("a compute shader read a depth of ", kDepths[i], " as ", found[i], " on ", gl_.info.renderer);
        }
    }
    return {};
}

DepthInput DepthReader::prepare(ViewState& view, const DepthSource& source) {
    const DepthInput input = openDepth(view, source);
    if (input.texture == 0) return input;
    if (input.needsResolve()) {
        Program& resolver = resolvers_[resolverFor(input.target)];
        if (!resolver) {
            resolver = compileCompute(gl_, "resolve_depth.comp",
                                      concat("#define MULTISAMPLED ", input.target != GL_TEXTURE_2D_ARRAY,
                                             "\n#define LAYERED ", input.target != GL_TEXTURE_2D_MULTISAMPLE, "\n"));
        }
        view.depth.resolved.fit(gl_, {.format = GL_R32F, .size = view.block.size}, "terracull resolved depth");
    }
    const glm::ivec2 size = view.block.pyramidBase * glm::ivec2(2, 3) / 2;
    view.depth.pyramid.fit(gl_, {.format = GL_R32F, .size = size}, "terracull pyramid");
    return input;
}

void DepthReader::runOver(const glm::ivec2& threads) const {
    const glm::uvec2 groups = glm::min(glm::uvec2(divideUp(threads, kTileSide)), gl_.info.maxWorkGroups);
    gl_.DispatchCompute(groups.x, groups.y, 1);
    gl_.MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}

void DepthReader::resolve(const ViewState& view, const DepthInput& input) const {
    const Viewport& viewport = view.camera.viewport;
    const BoundTexture source(gl_, TC_TEXTURE_DEPTH, input.target, input.texture, sampler_.name());
    gl_.UseProgram(resolvers_[resolverFor(input.target)].name());
    gl_.Uniform4ui(0, viewport.x, viewport.y, input.layer, viewport.samples);
    bindImage(gl_, view.depth.resolved);
    runOver(view.block.size);
}

void DepthReader::reduce(const ViewState& view, GLuint depth) const {
    const BoundTexture source(gl_, TC_TEXTURE_DEPTH, GL_TEXTURE_2D, depth, sampler_.name());
    gl_.UseProgram(base_.name());
    bindImage(gl_, view.depth.pyramid);
    runOver(divideUp(view.block.size, 2 << layout::kPyramidShift));

    gl_.UseProgram(top_.name());
    const glm::uvec2 tiles(divideUp(view.block.size, layout::kTopTexelPixels));
    const std::uint32_t most = gl_.info.maxWorkGroups;
    for (std::uint32_t y = 0; y < tiles.y; y += most) {
        for (std::uint32_t x = 0; x < tiles.x; x += most) {
            gl_.Uniform4ui(0, x, y, 0, 0);
            gl_.DispatchCompute(std::min(tiles.x - x, most), std::min(tiles.y - y, most), 1);
        }
    }
    gl_.MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT |
                      GL_TEXTURE_UPDATE_BARRIER_BIT);
}

DepthReader::Bindings DepthReader::buildPyramid(const ViewState& view, const DepthInput& input) const {
    GLuint depth = standIn_.name();
    GLuint pyramid = standIn_.name();
    if (input.texture != 0) {
        const DebugGroup group(gl_, "pyramid");
        const SavedImage image(gl_);
        gl_.BindBufferRange(GL_UNIFORM_BUFFER, TC_UNIFORM_VIEW, view.uniforms.name(), 0, sizeof(layout::TcView));
        if (input.needsResolve()) resolve(view, input);
        depth = input.needsResolve() ? view.depth.resolved.name() : input.texture;
        pyramid = view.depth.pyramid.name();
        reduce(view, depth);
    }
    return {{gl_, TC_TEXTURE_DEPTH, GL_TEXTURE_2D, depth, sampler_.name()},
            {gl_, TC_TEXTURE_PYRAMID, GL_TEXTURE_2D, pyramid, sampler_.name()}};
}

}  // namespace terracull::detail
