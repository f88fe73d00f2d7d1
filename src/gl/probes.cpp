#include "gl/probes.hpp"

#include "gl/buffer.hpp"
#include "gl/error_watch.hpp"
#include "gl/program.hpp"
#include "gl/saved_state.hpp"
#include "gl/texture.hpp"

namespace terracull::detail {
namespace {

// These three follow shaders/gl/subpixel_probe.vert.
constexpr int kProbedSubpixelBits = 8;
constexpr int kProbedEdges = 8;
constexpr std::uint32_t kEdgesThatCover = 0b10011001;

bool answersTextureTarget(const Device& gl) {
    Texture texture;
    texture.fit(gl, {.size = {1, 1}}, "terracull probe");
    const ErrorWatch errors(gl, ErrorWatch::When::Always);
    const MutedDebugOutput muted(gl);
    GLint target = GL_NONE;
    gl.GetTextureParameteriv(texture.name(), GL_TEXTURE_TARGET, &target);
    return !errors.sawFailure() && target == GL_TEXTURE_2D;
}

/// Whatever else the host has left in force can only spoil the pattern, and then the driver's own figure stands.
bool snapsToEightBits(const Device& gl) {
    const ErrorWatch errors(gl, ErrorWatch::When::Always);
    const Program program(gl, {cullShader("gl/subpixel_probe.vert"), cullShader("gl/subpixel_probe.frag")});
    std::array<std::uint32_t, 4> covered{};
    const Buffer result(gl, "terracull probe", sizeof covered, covered.data());
    const auto vertexArray = createObject<VertexArray>(gl, gl.CreateVertexArrays);
    const auto framebuffer = createObject<Framebuffer>(gl, gl.CreateFramebuffers);
    gl.NamedFramebufferParameteri(framebuffer.name(), GL_FRAMEBUFFER_DEFAULT_WIDTH, 1);
    gl.NamedFramebufferParameteri(framebuffer.name(), GL_FRAMEBUFFER_DEFAULT_HEIGHT, 1);

    const SavedProgram savedProgram(gl);
    const SavedVertexArray savedVertexArray(gl);
    const SavedBufferRanges savedStorage(gl, GL_SHADER_STORAGE_BUFFER, 0, 1);
    const DrawingInto drawing(gl, framebuffer.name(), {0, 0, 1, 1});
    gl.UseProgram(program.linked().name);
    gl.BindVertexArray(vertexArray.name());
    bindRange(gl, GL_SHADER_STORAGE_BUFFER, 0, result);
    gl.DrawArrays(GL_TRIANGLES, 0, 3 * kProbedEdges);
    gl.MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    result.read(std::as_writable_bytes(std::span(covered)));
    return !errors.sawFailure() && covered[0] == kEdgesThatCover;
}

}  // namespace

void probeDriver(Device& gl) {
    Driver& driver = gl.driver;
    driver.findTextureTargetByBinding = !answersTextureTarget(gl);
    // Some drivers report the least that GL allows, whatever the hardware has. Every margin would be wider for it.
    driver.useMeasuredSubpixelBits = driver.subpixelBits < kProbedSubpixelBits && snapsToEightBits(gl);
    if (driver.useMeasuredSubpixelBits) driver.subpixelBits = kProbedSubpixelBits;
}

}  // namespace terracull::detail
