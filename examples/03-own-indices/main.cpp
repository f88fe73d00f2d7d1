// A host with 32-block chunks, packed vertices, its own 16-bit indices, reversed depth and MSAA, a million blocks from
// the world's origin. It lists chunks each frame (immediate mode), and asks which of its entities can be seen.
#include <terracull/culler.hpp>
#include <terracull/split_mesh.hpp>

#include <example_support.h>
#include <glad/gl.h>
#include <headless_context.h>
#include <glm/common.hpp>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <iostream>

#include "chunk_mesher.hpp"

using namespace terracull;

namespace {

constexpr int kSamples = 4;
constexpr int kRadiusChunks = 4;
constexpr glm::ivec3 kCentre{1'000'000, 0, -1'000'000};
constexpr int kOffsetAttribute = 1;
constexpr int kTintAttribute = 2;

struct Chunk {
    SectionDesc desc;
    SectionHandle section;
};

struct World {
    std::vector<std::uint32_t> vertices;
    std::vector<std::uint16_t> indices;
    std::vector<Chunk> chunks;
};

void addChunk(World& world, TerrainCuller& culler, const glm::ivec3& origin, std::uint32_t tint) {
    const ChunkMesh mesh = meshChunk(origin);
    const SplitMesh split =
        splitMesh({.readPosition = [&](std::uint32_t i) { return glm::vec3(unpackPosition(mesh.vertices[i])); },
                   .vertexCount = static_cast<std::uint32_t>(mesh.vertices.size()),
                   .indices = std::span(mesh.indices),
                   .elementsPerPrimitive = 6,
                   .sectionSize = glm::ivec3(kChunkSize)});
    if (split.sections.empty()) return;

    // The section is the whole chunk, so the split has only sorted the indices by facing.
    SectionDesc desc{.origin = origin,
                     .bounds = split.sections[0].bounds,
                     .posts = split.sections[0].posts,
                     .base = static_cast<std::uint32_t>(world.vertices.size()),
                     .word = tint};
    for (std::uint32_t& post : desc.posts) post += static_cast<std::uint32_t>(world.indices.size());
    const std::uint64_t key = world.chunks.size();
    world.chunks.push_back({desc, culler.sections().set(Pass::Primary, key, desc)});
    world.vertices.insert(world.vertices.end(), mesh.vertices.begin(), mesh.vertices.end());
    world.indices.insert(world.indices.end(), split.indices.begin(), split.indices.end());
}

World loadWorld(TerrainCuller& culler) {
    World world;
    for (int z = -kRadiusChunks; z < kRadiusChunks; ++z) {
        for (int x = -kRadiusChunks; x < kRadiusChunks; ++x) {
            for (const int y : {0, 1}) {
                const std::uint32_t tint = (x + y + z) % 2 == 0 ? 0x6FA85A : 0xC9B57A;
                addChunk(world, culler, kCentre + glm::ivec3(x, y, z) * kChunkSize, tint);
            }
        }
    }
    GLuint vertexArray = 0;
    GLuint buffers[2] = {};
    glGenVertexArrays(1, &vertexArray);
    glBindVertexArray(vertexArray);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, std::span(world.vertices).size_bytes(), world.vertices.data(), GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::span(world.indices).size_bytes(), world.indices.data(), GL_STATIC_DRAW);
    glVertexAttribIPointer(0, 1, GL_UNSIGNED_INT, 0, nullptr);
    glEnableVertexAttribArray(0);
    return world;
}

/// Binds a multisampled framebuffer with reversed depth, and returns its depth texture.
GLuint bindTarget() {
    GLuint framebuffer = 0;
    GLuint textures[2] = {};
    glCreateFramebuffers(1, &framebuffer);
    glCreateTextures(GL_TEXTURE_2D_MULTISAMPLE, 2, textures);
    glTextureStorage2DMultisample(textures[0], kSamples, GL_RGBA8, kExampleWidth, kExampleHeight, GL_TRUE);
    glTextureStorage2DMultisample(textures[1], kSamples, GL_DEPTH_COMPONENT32F, kExampleWidth, kExampleHeight, GL_TRUE);
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, textures[0], 0);
    glNamedFramebufferTexture(framebuffer, GL_DEPTH_ATTACHMENT, textures[1], 0);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glClearDepth(0.0);
    glDepthFunc(GL_GREATER);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    return textures[1];
}

Camera cameraAt(const glm::dvec3& eye, const glm::dvec3& target) {
    // With a whole-number origin, each chunk's offset from it is exact in a float.
    const glm::dvec3 origin = glm::floor(eye);
    const glm::dmat4 projection = glm::perspectiveRH_ZO(1.2, kExampleAspect, 500.0, 0.1);
    return {.origin = origin,
            .clipFromOrigin = projection * glm::lookAt(eye - origin, target - origin, {0, 1, 0}),
            .viewport = {0, 0, kExampleWidth, kExampleHeight, kSamples},
            .clip = {.reversed = true, .zeroToOne = true}};
}

/// How this host drew before: a call for each chunk.
void drawUnculled(const World& world, const Camera& camera) {
    for (const auto& [desc, section] : world.chunks) {
        const glm::vec3 offset = glm::dvec3(desc.origin) - camera.origin;
        glVertexAttrib3fv(kOffsetAttribute, &offset.x);
        glVertexAttribI1ui(kTintAttribute, desc.word);
        glDrawElementsBaseVertex(GL_TRIANGLES, desc.posts.back() - desc.posts.front(), GL_UNSIGNED_SHORT,
                                 reinterpret_cast<void*>(desc.posts.front() * sizeof(std::uint16_t)), desc.base);
    }
}

void drawCulled(const World& world, TerrainCuller& culler, View& view, GLuint depthTexture) {
    PassState& pass = culler.passState(Pass::Primary);
    pass.beginList();
    for (const Chunk& chunk : world.chunks) pass.submit(chunk.section);  // Or what a portal search has found.

    culler.cullEarly(view);
    view.batch(Pass::Primary).draw(Phase::Early);
    culler.cullLate(view, DepthSource::texture(depthTexture));
    view.batch(Pass::Primary).draw(Phase::Late);
}

int run() {
    TerrainCuller culler({.loadGl = headlessGetProcAddress});
    culler.passState(Pass::Primary)
        .configure({.indexing = Indexing::Own,
                    .indexBits = 16,
                    .submission = Submission::Immediate,
                    .gridAligned = true,
                    .sectionSize = glm::ivec3(kChunkSize),
                    .drawData = {.offsetAttribute = kOffsetAttribute, .wordAttribute = kTintAttribute}});
    const World world = loadWorld(culler);
    const GLuint depthTexture = bindTarget();
    const GLuint program = exampleProgram(EXAMPLE_DIR "/chunks.vert", "", EXAMPLE_DIR "/chunks.frag");
    glUseProgram(program);

    const glm::dvec3 bird = glm::dvec3(kCentre) + glm::dvec3(0, 70, 0);
    const glm::dvec3 miner = glm::dvec3(kCentre) + glm::dvec3(0, -12, 0);
    View view = culler.createView({.maxSeenSections = 256});
    const WorldBox entities[] = {{bird - 0.5, bird + 0.5}, {miner - 0.5, miner + 0.5}};
    view.setBoxes(entities);

    for (int frame = 0; frame < kExampleFrames; ++frame) {
        const glm::dvec3 eye = glm::dvec3(kCentre) + glm::dvec3(-100.3 + frame, 60.6, -70.2);
        const Camera camera = cameraAt(eye, glm::dvec3(kCentre) + glm::dvec3(0, 25, 4 * frame));
        view.setCamera(camera);
        const glm::mat4 clipFromOrigin = camera.clipFromOrigin;
        glUniformMatrix4fv(glGetUniformLocation(program, "clipFromOrigin"), 1, GL_FALSE, &clipFromOrigin[0][0]);
        exampleBeginUnculled();
        drawUnculled(world, camera);
        exampleBeginCulled();
        drawCulled(world, culler, view, depthTexture);
        exampleEndFrame();
    }

    const ViewReport& report = view.report();  // Of the newest finished frame; it never waits.
    const bool birdSeen = report.frame == 0 || report.boxesVisible[0] != 0;
    const bool minerSeen = report.frame == 0 || report.boxesVisible[1] != 0;
    std::cout << "frame " << report.frame << " saw " << report.sectionsSeen.size() << " of " << world.chunks.size()
              << " chunks; bird " << birdSeen << ", miner " << minerSeen << '\n';

    const int status = exampleFinish("03-own-indices.png");
    return birdSeen && !minerSeen && !report.sectionsSeen.empty() ? status : 1;
}

}  // namespace

int main() try {
    const std::unique_ptr<HeadlessContext, void (*)(HeadlessContext*)> context(
        headlessCreate(kExampleWidth, kExampleHeight, 0), headlessDestroy);
    if (!context || !gladLoadGL(headlessGetProcAddress)) throw std::runtime_error("no OpenGL 4.5 context");
    return run();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
