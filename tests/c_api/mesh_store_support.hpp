// A host of a MeshStore, through the C API, whose meshes are square walls that face testCamera().
#pragma once

#include "c_api/gpu_support.hpp"

#include <example_support.h>

#include <array>
#include <utility>

using Point = std::array<float, 3>;
using Points = std::vector<Point>;
using DepthImage = std::vector<float>;

/// A quad of four, with its low corner at (x, y, z).
inline Points wall(float x, float y, float z, float side = 8) {
    return {{x, y, z}, {x + side, y, z}, {x + side, y + side, z}, {x, y + side, z}};
}

inline Points joined(Points first, const Points& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

template <typename Vertex>
TcMeshChunk chunkOf(uint64_t key, const std::vector<Vertex>& vertices, TcPass pass = TC_PASS_PRIMARY) {
    TcMeshChunk chunk{.structSize = sizeof chunk, .key = key};
    chunk.meshes[pass] = {vertices.data(), vertices.size()};
    return chunk;
}

class CMeshStore : public CGpu {
protected:
    static constexpr float kClipFromWorld[] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, -8, -8, 39.75F, 40};
    static constexpr GLint kScaleUniform = 1;
    static constexpr GLint kOffsetUniform = 2;

    void SetUp() override {
        CGpu::SetUp();
        if (HasFatalFailure()) return;
        GLuint vertexArray = 0;
        glGenVertexArrays(1, &vertexArray);
        glBindVertexArray(vertexArray);
        glEnableVertexAttribArray(0);
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_CULL_FACE);
        useProgram("");
        takeDepth();
        depth.kind = TC_DEPTH_FRAMEBUFFER;
    }
    void TearDown() override {
        tcViewDestroy(view);
        tcMeshStoreDestroy(store);
        CGpu::TearDown();
    }

    static void useProgram(const char* snippet) {
        glUseProgram(exampleProgram(TEST_DIR "/walls.vert", snippet, TEST_DIR "/walls.frag"));
        glUniformMatrix4fv(0, 1, GL_FALSE, kClipFromWorld);
    }

    /// From `desc`, in place of any earlier store.
    void create() {
        tcViewDestroy(std::exchange(view, nullptr));
        tcMeshStoreDestroy(std::exchange(store, nullptr));
        EXPECT_OK(tcMeshStoreCreate(&desc, &store));
        EXPECT_OK(tcMeshStoreCreateView(store, nullptr, &view));
        EXPECT_OK(tcViewSetMatrix(view, kClipFromWorld, kSide, kSide));
    }

    void set(const TcMeshChunk& chunk) { EXPECT_OK(tcMeshStoreSet(store, &chunk)); }

    static void bind(TcPass pass, uint32_t buffer, void* user) {
        auto& self = *static_cast<CMeshStore*>(user);
        self.boundPasses.push_back(pass);
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glVertexAttribPointer(0, 3, self.attributeType, GL_FALSE, self.desc.strideBytes,
                              reinterpret_cast<const void*>(uintptr_t{self.desc.positionOffsetBytes}));
    }

    DepthImage frame() {
        boundPasses.clear();
        EXPECT_OK(tcMeshStoreCullAndDraw(store, view, &depth, bind, this));
        return takeDepth();
    }

    /// What GL alone draws for these quads of four.
    static DepthImage plain(const Points& quads) {
        GLuint buffer = 0;
        glGenBuffers(1, &buffer);
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glBufferData(GL_ARRAY_BUFFER, quads.size() * sizeof(Point), quads.data(), GL_STATIC_DRAW);
        glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
        for (size_t first = 0; first < quads.size(); first += 4) glDrawArrays(GL_TRIANGLE_FAN, first, 4);
        glDeleteBuffers(1, &buffer);
        DepthImage image = takeDepth();
        EXPECT_EQ(*std::min_element(image.begin(), image.end()) < 1, !quads.empty());
        return image;
    }

    [[nodiscard]] TcMeshStoreStats stats() const {
        auto result = output<TcMeshStoreStats>();
        EXPECT_OK(tcMeshStoreStats(store, &result));
        return result;
    }

    [[nodiscard]] bool contains(uint64_t key) const {
        TcBool found = 0;
        EXPECT_OK(tcMeshStoreContains(store, key, &found));
        return found != 0;
    }

    TcMeshStoreDesc desc{.structSize = sizeof desc, .loadGl = headlessGetProcAddress, .strideBytes = sizeof(Point)};
    TcMeshStore* store = nullptr;
    TcView* view = nullptr;
    GLenum attributeType = GL_FLOAT;
    std::vector<TcPass> boundPasses;
    const Points front = wall(4, 4, 20);
};
