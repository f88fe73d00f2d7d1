// MeshStore under an engine of GLSL 120 and glVertexAttribPointer, in a compatibility context.
#include "support/fixtures.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace terracull::test {
namespace {

constexpr const char* kOldVertex = R"(#version 120
    uniform mat4 matrix;
    attribute vec3 position;
    attribute vec4 tag;
    attribute vec3 chunkOffset;
    varying vec4 colour;
    void main() {
        gl_Position = matrix * vec4(chunkOffset + position, 1.0);
        colour = tag;
    }
)";
constexpr const char* kOldFragment = "#version 120\nvarying vec4 colour;\nvoid main() { gl_FragColor = colour; }\n";

class OldHost : public testing::Test {
protected:
    void SetUp() override {
        useSharedContext();
        const HeadlessDesc desc{kWindowSize.x, kWindowSize.y, 0, 1, 8};
        context_ = headlessOpen(&desc);
        ASSERT_NE(context_, nullptr);
    }
    void TearDown() override {
        EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
        headlessDestroy(context_);
        useSharedContext();
    }

private:
    HeadlessContext* context_ = nullptr;
};

/// It has a buffer for each chunk, and a store of the same chunks. Its GL objects go with the context.
class OldEngine {
public:
    explicit OldEngine(const MeshSetup& setup)
        : setup_(setup),
          program_(linkProgram({{GL_VERTEX_SHADER, kOldVertex}, {GL_FRAGMENT_SHADER, kOldFragment}})),
          store_(makeStore()),
          view_(store_.createView()) {
        for (const SectionPos& pos : smallHills().sections()) {
            const SectionMesh mesh = smallHills().mesh(pos);
            std::vector<Face> faces;
            for (const Quad quad : mesh.layer(Layer::Solid).quads) faces.push_back(faceOf(quad, {}));
            const HostChunk chunk(setup, sectionKey(pos), originOf(pos), {faces});
            store_.set(chunk.desc());
            Chunk& own = chunks_.emplace_back(Chunk{0, static_cast<GLsizei>(6 * faces.size()), chunk.origin});
            glGenBuffers(1, &own.buffer);
            glBindBuffer(GL_ARRAY_BUFFER, own.buffer);
            glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(chunk.bytes()), chunk.parts[0].vertices.data(),
                         GL_STATIC_DRAW);
        }
    }

    /// Draws into the window, and returns its depth and how many triangles that took.
    std::pair<std::vector<float>, GLuint> frame(const Pose& pose, bool culled) {
        Camera camera = makeCamera(pose, {}, {0, 0, kWindowSize.x, kWindowSize.y});
        camera.origin = setup_.chunkRelative() ? glm::floor(pose.eye) : glm::dvec3(0);
        const glm::mat4 matrix(glm::translate(camera.clipFromOrigin, camera.origin - pose.eye));
        camera.clipFromOrigin = matrix;
        const Target window({.size = kWindowSize, .depth = TargetDesc::Depth::Window});
        window.clear(1);
        glEnable(GL_DEPTH_TEST);
        glEnable(GL_CULL_FACE);
        glViewport(0, 0, kWindowSize.x, kWindowSize.y);
        glUseProgram(program_);
        glUniformMatrix4fv(glGetUniformLocation(program_, "matrix"), 1, GL_FALSE, &matrix[0].x);
        glVertexAttrib3f(attribute("chunkOffset"), 0, 0, 0);

        GLuint query = 0;
        glGenQueries(1, &query);
        glBeginQuery(GL_PRIMITIVES_GENERATED, query);
        culled ? drawCulled(camera) : drawPlainly(camera);
        glEndQuery(GL_PRIMITIVES_GENERATED);
        GLuint triangles = 0;
        glGetQueryObjectuiv(query, GL_QUERY_RESULT, &triangles);
        return {window.read().depth, triangles};
    }

private:
    struct Chunk {
        GLuint buffer;
        GLsizei vertices;
        glm::dvec3 origin;
    };

    [[nodiscard]] GLint attribute(const char* name) const { return glGetAttribLocation(program_, name); }

    [[nodiscard]] MeshStore makeStore() const {
        MeshStoreDesc desc = storeDesc(setup_);
        desc.drawData = {.offsetAttribute = setup_.chunkRelative() ? attribute("chunkOffset") : -1};
        return MeshStore(desc);
    }

    void pointAt(GLuint buffer) const {
        const auto strideBytes = static_cast<GLsizei>(setup_.format().strideBytes);
        glBindBuffer(GL_ARRAY_BUFFER, buffer);
        glEnableVertexAttribArray(attribute("position"));
        glEnableVertexAttribArray(attribute("tag"));
        glVertexAttribPointer(attribute("position"), 3, GL_FLOAT, GL_FALSE, strideBytes, nullptr);
        glVertexAttribPointer(attribute("tag"), 4, GL_UNSIGNED_BYTE, GL_TRUE, strideBytes,
                              reinterpret_cast<const void*>(std::size_t{setup_.tagsOffsetBytes()}));
    }

    void drawCulled(const Camera& camera) {
        const auto bind = [&](GlName buffer) { pointAt(buffer); };
        view_.setCamera(camera);
        store_.cullEarly(view_);
        store_.draw(view_, Pass::Primary, Phase::Early, bind);
        store_.cullLate(view_, DepthSource::framebuffer(0));
        store_.draw(view_, Pass::Primary, Phase::Late, bind);
    }

    void drawPlainly(const Camera& camera) const {
        for (const Chunk& chunk : chunks_) {
            const glm::vec3 offset(chunk.origin - camera.origin);
            if (setup_.chunkRelative()) glVertexAttrib3fv(attribute("chunkOffset"), &offset.x);
            pointAt(chunk.buffer);
            glDrawArrays(GL_TRIANGLES, 0, chunk.vertices);
        }
    }

    MeshSetup setup_;
    GLuint program_;
    MeshStore store_;
    View view_;
    std::vector<Chunk> chunks_;
};

TEST_F(OldHost, DrawsAsBeforeWithOrWithoutAVertexArrayOfItsOwn) {
    GLuint ownArray = 0;
    GLuint ownIndices = 0;
    glGenVertexArrays(1, &ownArray);
    glGenBuffers(1, &ownIndices);
    MeshSetup setup = kOldFashioned;
    for (const Space space : {Space::World, Space::ChunkByAttribute}) {
        setup.space = space;
        OldEngine engine(setup);
        for (int step = 0; step < 8; ++step) {
            SCOPED_TRACE(testing::Message() << "space " << static_cast<int>(space) << ", step " << step);
            const GLuint array = step % 2 == 0 ? 0 : ownArray;
            const GLuint indices = step % 4 < 2 ? 0 : ownIndices;
            glBindVertexArray(array);
            glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
            const Pose pose{{step * 0.37 - 20.3, 14.6, -11.2}, 25.0 + step, -20};
            const auto [got, drawn] = engine.frame(pose, true);
            EXPECT_EQ(currentInteger(GL_VERTEX_ARRAY_BINDING), array);
            EXPECT_EQ(currentInteger(GL_ELEMENT_ARRAY_BUFFER_BINDING), indices);
            const auto [wanted, resident] = engine.frame(pose, false);
            EXPECT_TRUE(got == wanted);
            EXPECT_LT(wanted[wanted.size() / 4], 1.0F);
            EXPECT_LT(drawn, resident / (step == 0 ? 1 : 4));
        }
    }
}

}  // namespace
}  // namespace terracull::test
