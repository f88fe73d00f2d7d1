// Prints what a few frames keep at each stage, and a digest of the corners that reach the vertex shader. Two runs of
// one driver must print the same, however many threads it runs in step. No pixel is tested or written, so this works
// where llvmpipe's fragment code does not: the depth that the culler reads is a wall, made by clearing.
#include <terracull/terrain.hpp>

#include <example_support.h>
#include <glad/gl.h>
#include <headless_context.h>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <bit>
#include <iostream>

using namespace terracull;

namespace {

constexpr int kWidth = 333, kHeight = 187;  // Odd, so that work groups hang over the edges.
constexpr std::size_t kCornerSetWords = 1 << 18;

// Sets a bit for each corner, which gives the same set however often and in whatever order corners are shaded.
constexpr const char* kMarkCorners = R"(
layout(binding = 0, std430) buffer CornerSet { uint words[]; };
void main() {
    TerracullCorner corner = terracullCorner();
    gl_Position = terracullPosition(corner);
    uvec3 at = uvec3(corner.sectionOrigin + ivec3(round(corner.inSection)));
    uint bit = (at.x * 73856093u ^ at.y * 19349663u ^ at.z * 83492791u) + corner.facing;
    atomicOr(words[bit / 32u % uint(words.length())], 1u << bit % 32u);
})";

// Mesa clears part of a framebuffer by drawing, and the library's start-up probe does so to a depth texture.
void clearWithoutDrawing(GLenum buffer, GLint drawBuffer, const GLfloat* value) {
    if (buffer != GL_DEPTH || glIsEnabled(GL_SCISSOR_TEST) == GL_FALSE)
        return glClearBufferfv(buffer, drawBuffer, value);
    GLint texture = 0, stencilBits = 0, box[4] = {};
    glGetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT,
                                          GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &texture);
    glGetTextureLevelParameteriv(texture, 0, GL_TEXTURE_STENCIL_SIZE, &stencilBits);
    glGetIntegerv(GL_SCISSOR_BOX, box);
    const GLfloat depthAndStencil[] = {*value, 0.0F};
    glClearTexSubImage(texture, 0, box[0], box[1], 0, box[2], box[3], 1,
                       stencilBits > 0 ? GL_DEPTH_STENCIL : GL_DEPTH_COMPONENT,
                       stencilBits > 0 ? GL_FLOAT_32_UNSIGNED_INT_24_8_REV : GL_FLOAT, depthAndStencil);
}

GlLoader::Function loadWithoutDrawnClears(const char* name) {
    if (std::string_view(name) == "glClearBufferfv") return reinterpret_cast<GlLoader::Function>(clearWithoutDrawing);
    return headlessGetProcAddress(name);
}

// Hills, with translucent water in the valleys.
void addLandscape(Terrain& terrain) {
    const Material materials[] = {
        {}, {.form = Material::Form::Cube}, {.form = Material::Form::Cube, .layer = Layer::Translucent}};
    for (int i = 0; i < 12 * 12 * 4; ++i) {
        const SectionPos pos{i % 12 - 6, i / 144, i / 12 % 12 - 6};
        SectionCells blocks;
        for (int z = -1; z <= kSectionSize; ++z) {
            for (int x = -1; x <= kSectionSize; ++x) {
                const int ground = exampleGroundHeight(pos.x * kSectionSize + x, pos.z * kSectionSize + z);
                for (int y = -1; y <= kSectionSize; ++y) {
                    const int height = pos.y * kSectionSize + y;
                    blocks.at(x, y, z) = height < ground ? 1 : height < 24 ? 2 : 0;
                }
            }
        }
        terrain.set(pos, meshSection(blocks, {.materials = materials}));
    }
}

void useMarkingProgram(const Terrain& terrain) {
    const std::string source = "#version 450\n" + terrain.vertexGlsl() + kMarkCorners;
    const char* text = source.c_str();
    glUseProgram(glCreateShaderProgramv(GL_VERTEX_SHADER, 1, &text));
    GLuint framebuffer = 0;
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferParameteri(framebuffer, GL_FRAMEBUFFER_DEFAULT_WIDTH, kWidth);
    glNamedFramebufferParameteri(framebuffer, GL_FRAMEBUFFER_DEFAULT_HEIGHT, kHeight);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

void placeWall(GLuint depth, int left) {
    const float open = 1.0F, wall = 0.996F;
    glClearTexImage(depth, 0, GL_DEPTH_COMPONENT, GL_FLOAT, &open);
    glClearTexSubImage(depth, 0, left, 0, 0, kWidth / 2, kHeight, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &wall);
}

void printDrawn(Terrain& terrain, View& view, Pass pass, Phase phase) {
    std::vector<std::uint32_t> words(kCornerSetWords);
    const auto bytes = static_cast<GLsizeiptr>(std::span(words).size_bytes());
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, bytes, words.data(), 0);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    terrain.draw(view, pass, phase);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glGetNamedBufferSubData(buffer, 0, bytes, words.data());
    glDeleteBuffers(1, &buffer);

    int corners = 0;
    std::uint32_t digest = 0;
    for (const std::uint32_t word : words) {
        corners += std::popcount(word);
        digest = digest * 31 + word;
    }
    glFinish();
    const PassStats& kept = view.report().passes[static_cast<std::size_t>(pass)];
    const auto at = static_cast<std::size_t>(phase);
    if (view.report().frame != view.frame()) throw std::runtime_error("the frame was not reported");
    if (kept.primitives[at] > 0 && corners == 0) throw std::runtime_error("the vertex shader marked no corner");
    std::cout << "frame " << view.frame() << ", pass " << static_cast<int>(pass) << ", phase " << at << ": "
              << kept.groups[at] << " groups, " << kept.sections[at] << " sections, " << kept.clusters[at]
              << " clusters, " << kept.primitives[at] << " quads, " << corners << " corners, digest " << digest << '\n';
}

}  // namespace

int main() try {
    const std::unique_ptr<HeadlessContext, void (*)(HeadlessContext*)> context(headlessCreate(1, 1, 0),
                                                                               headlessDestroy);
    if (!context || gladLoadGL(headlessGetProcAddress) == 0) throw std::runtime_error("no OpenGL 4.5 context");
    Terrain terrain({.culler = {.loadGl = loadWithoutDrawnClears}});
    std::cerr << terrain.culler().driver().renderer << '\n';
    if (!terrain.culler().driver().occlusion) throw std::runtime_error("the driver misreads depth");
    addLandscape(terrain);
    useMarkingProgram(terrain);
    GLuint depth = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &depth);
    glTextureStorage2D(depth, 1, GL_DEPTH_COMPONENT32F, kWidth, kHeight);

    View view = terrain.createView();
    for (int frame = 0; frame < 4; ++frame) {
        const glm::dmat4 rotation = glm::lookAt(glm::dvec3(0), {1, -0.3, 0.4 + 0.2 * frame}, {0, 1, 0});
        view.setCamera({.origin = {-90.3 + frame, 58.6, -80.7},
                        .clipFromOrigin = glm::perspective(1.2, 1.0 * kWidth / kHeight, 0.1, 500.0) * rotation,
                        .viewport = {0, 0, kWidth, kHeight}});
        placeWall(depth, 40 * frame);
        terrain.cullEarly(view);
        terrain.cullLate(view, DepthSource::texture(depth));
        printDrawn(terrain, view, Pass::Primary, Phase::Early);
        printDrawn(terrain, view, Pass::Primary, Phase::Late);
        printDrawn(terrain, view, Pass::Sorted, Phase::Late);
    }
    if (glGetError() != GL_NO_ERROR) throw std::runtime_error("GL raised an error");
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
