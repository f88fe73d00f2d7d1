#include "support/host_scene.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cstddef>

namespace terracull::test {
namespace {

constexpr int kOffsetAttribute = 6;
constexpr int kWordAttribute = 7;
constexpr int kDrawDataBinding = 5;
constexpr std::size_t kPatternQuads = 16384;  // All that 16-bit indices reach.
constexpr std::array kQuadCorners{0, 1, 2, 0, 2, 3};

struct Vertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec3 centre;
    glm::ivec3 origin;
    glm::uvec4 tags;  // The mesh's word, the quad's number, its data, and whether it is double-sided.
};

constexpr const char* kDrawDataByAttribute = R"(
    layout(location = 6) in vec3 drawOffset;
    layout(location = 7) in uint drawWord;
    vec3 terracullDrawOffset() { return drawOffset; }
    uint terracullDrawWord() { return drawWord; }
)";

constexpr const char* kVertex = R"(
    layout(location = 0) in vec3 position;
    layout(location = 1) in vec3 normal;
    layout(location = 2) in vec3 centre;
    layout(location = 3) in ivec3 origin;
    layout(location = 4) in uvec4 tags;
    layout(location = 2) uniform ivec3 cameraBlock;
    layout(location = 3) uniform vec3 cameraFraction;
    layout(location = 4) uniform vec4 eye;
    layout(location = 5) uniform bool discardBackFaces;
    layout(location = 6) uniform bool checkDrawData;
    layout(location = 7) uniform mat4 clipFromOrigin;
    invariant gl_Position;

    // Closer to its plane than a float can place the eye, a face counts as edge-on.
    const float kEdgeOn = 4e-6;

    void main() {
        vec3 corner = vec3(origin - cameraBlock);
        precise vec3 fromCamera = (corner + position + displacement(position)) - cameraFraction;
        gl_Position = clipFromOrigin * vec4(fromCamera, 1);
        shade(tags.xy, tags.z, position, origin, normal);

        precise vec3 toEye = eye.xyz - eye.w * ((corner + centre) - cameraFraction);
        bool back = discardBackFaces && tags.w == 0u && dot(normal, toEye) <= kEdgeOn;
        float error = distance(terracullDrawOffset(), corner - cameraFraction);
        bool goodDrawData = terracullDrawWord() == tags.x && error <= 2e-5 + 5e-7 * length(corner);
        if (back || (checkDrawData && !goodDrawData)) gl_Position = vec4(2, 2, 2, 1);
    }
)";

glm::dvec3 cellOf(const glm::dvec3& point, const glm::ivec3& sectionSize) {
    return glm::floor(point / glm::dvec3(sectionSize));
}

}  // namespace

std::size_t HostScene::Store::append(const void* bytes, std::size_t size) {
    if (usedBytes + size > capacityBytes) {
        capacityBytes = 2 * (usedBytes + size);
        GLuint larger = 0;
        glCreateBuffers(1, &larger);
        glNamedBufferStorage(larger, static_cast<GLsizeiptr>(capacityBytes), nullptr, GL_DYNAMIC_STORAGE_BIT);
        if (usedBytes > 0) glCopyNamedBufferSubData(name, larger, 0, 0, static_cast<GLsizeiptr>(usedBytes));
        glDeleteBuffers(1, &name);
        name = larger;
    }
    glNamedBufferSubData(name, static_cast<GLintptr>(usedBytes), static_cast<GLsizeiptr>(size), bytes);
    usedBytes += size;
    return usedBytes - size;
}

HostScene::HostScene(const CullerDesc& desc)
    : culler_(desc), programs_{link(drawDataGlsl(kDrawDataBinding), kVertex), link(kDrawDataByAttribute, kVertex)} {
    glCreateVertexArrays(1, &vertexArray_);
    glVertexArrayAttribFormat(vertexArray_, 0, 3, GL_FLOAT, GL_FALSE, offsetof(Vertex, position));
    glVertexArrayAttribFormat(vertexArray_, 1, 3, GL_FLOAT, GL_FALSE, offsetof(Vertex, normal));
    glVertexArrayAttribFormat(vertexArray_, 2, 3, GL_FLOAT, GL_FALSE, offsetof(Vertex, centre));
    glVertexArrayAttribIFormat(vertexArray_, 3, 3, GL_INT, offsetof(Vertex, origin));
    glVertexArrayAttribIFormat(vertexArray_, 4, 4, GL_UNSIGNED_INT, offsetof(Vertex, tags));
    for (GLuint attribute = 0; attribute < 5; ++attribute) {
        glVertexArrayAttribBinding(vertexArray_, attribute, 0);
        glEnableVertexArrayAttrib(vertexArray_, attribute);
    }
    configure({});
}

HostScene::~HostScene() {
    glUseProgram(0);
    for (const GLuint program : programs_) glDeleteProgram(program);
    glDeleteVertexArrays(1, &vertexArray_);
    glDeleteBuffers(1, &pattern_.name);
    for (const Geometry& geometry : geometry_) {
        glDeleteBuffers(1, &geometry.vertices.name);
        glDeleteBuffers(1, &geometry.indices.name);
    }
}

void HostScene::configure(const HostSetup& setup) {
    clear();
    setup_ = setup;
    pattern_.usedBytes = 0;
    appendPattern(pattern_, kPatternQuads);
    const DrawDataSlots slots = setup.drawDataByAttribute ? DrawDataSlots{kOffsetAttribute, kWordAttribute}
                                                          : DrawDataSlots{.storageBinding = kDrawDataBinding};
    for (const Pass pass : kDefaultPasses) {
        culler_.passState(pass).configure({.indexing = setup.indexing,
                                           .indexBits = setup.indexBits,
                                           .submission = setup.submission,
                                           .sorted = pass == Pass::Sorted,
                                           .gridAligned = setup.padding == 0,
                                           .padding = setup.padding,
                                           .sectionSize = setup.sectionSize,
                                           .drawData = slots,
                                           .keepEdgeOn = setup.keepEdgeOn});
    }
}

void HostScene::clear() {
    for (auto& meshes : meshes_) {
        for (const auto& [key, mesh] : meshes) culler_.sections().remove(mesh.handle);
        meshes.clear();
    }
    sectionsByCell_.clear();
    for (Geometry& geometry : geometry_) geometry.vertices.usedBytes = geometry.indices.usedBytes = 0;
    nextWord_ = 0;
}

const std::map<std::uint64_t, HostScene::Mesh>& HostScene::meshes(Pass pass) const {
    return meshes_[static_cast<std::size_t>(pass)];
}

std::uint32_t HostScene::appendPattern(Store& store, std::size_t quads, bool reversed) const {
    std::vector<std::uint32_t> wide(quads * 6);
    for (std::size_t i = 0; i < wide.size(); ++i)
        wide[i] = (reversed ? quads - 1 - i / 6 : i / 6) * 4 + kQuadCorners[i % 6];
    if (setup_.indexBits == 32) return store.append(wide.data(), wide.size() * 4) / 4;
    const std::vector<std::uint16_t> narrow(wide.begin(), wide.end());
    return store.append(narrow.data(), narrow.size() * 2) / 2;
}

void HostScene::setFaces(Pass pass, std::uint64_t key, const glm::ivec3& origin, std::vector<Face> faces) {
    auto& meshes = meshes_[static_cast<std::size_t>(pass)];
    if (faces.empty()) {
        if (const auto old = meshes.extract(key)) call([&] { culler_.sections().remove(old.mapped().handle); });
        return;
    }
    for (Face& face : faces) face.facing = setup_.groupByFacing ? face.facing : Facing::Unassigned;
    std::ranges::stable_sort(faces, {}, &Face::facing);

    SectionDesc desc{.origin = origin, .bounds = {faces[0].corners[0], faces[0].corners[0]}, .word = nextWord_++};
    desc.buffer = pass == Pass::Sorted ? 0 : desc.word % setup_.buffers;
    std::vector<Vertex> vertices;
    for (std::uint32_t quad = 0; quad < faces.size(); ++quad) {
        const auto& [corners, facing, doubleSided, data] = faces[quad];
        const glm::vec3 normal = glm::normalize(glm::cross(corners[1] - corners[0], corners[3] - corners[0]));
        const bool indexed = setup_.indexing != Indexing::None;
        for (int i = 0; i < (indexed ? 4 : 6); ++i) {
            const glm::vec3& corner = corners[indexed ? i : kQuadCorners[i]];
            vertices.push_back(
                {corner, normal, (corners[0] + corners[2]) / 2.0F, origin, {desc.word, quad, data, doubleSided}});
            desc.bounds = {glm::min(desc.bounds.min, corner), glm::max(desc.bounds.max, corner)};
        }
        for (int post = static_cast<int>(facing) + 1; post <= kFacingCount; ++post) {
            desc.posts[post] += setup_.indexing == Indexing::Shared ? 4 : 6;
        }
    }
    Geometry& geometry = geometry_.at(desc.buffer);
    desc.base = geometry.vertices.append(vertices.data(), vertices.size() * sizeof(Vertex)) / sizeof(Vertex);
    if (setup_.indexing == Indexing::Own) {
        const std::uint32_t firstIndex = appendPattern(geometry.indices, faces.size());
        for (std::uint32_t& post : desc.posts) post += firstIndex;
    }
    SectionHandle handle;
    call([&] { handle = culler_.sections().set(pass, key, desc); });
    meshes[key] = {handle, desc};
}

void HostScene::reverseIndices(Pass pass, std::uint64_t key) {
    auto& [handle, desc] = meshes_[static_cast<std::size_t>(pass)].at(key);
    const std::uint32_t count = desc.posts.back() - desc.posts.front();
    desc.posts = ungroupedPosts(appendPattern(geometry_.at(desc.buffer).indices, count / 6, true), count);
    handle = culler_.sections().set(pass, key, desc);
}

void HostScene::set(const SectionPos& pos, const SectionMesh& mesh) {
    const glm::ivec3 cell(cellOf(originOf(pos), setup_.sectionSize));
    const std::uint64_t cellKey = sectionKey({cell.x, cell.y, cell.z});
    const glm::ivec3 origin = cell * setup_.sectionSize;
    auto& sections = sectionsByCell_[cellKey];
    sections[sectionKey(pos)] = mesh;
    for (const Pass pass : kDefaultPasses) {
        std::vector<Face> faces;
        for (const auto& [key, section] : sections) {
            const glm::ivec3 offset = originOf(sectionPos(key)) - origin;
            for (const Quad quad : section.layer(static_cast<Layer>(pass)).quads) faces.push_back(faceOf(quad, offset));
        }
        setFaces(pass, cellKey, origin, std::move(faces));
    }
}

// A ray never steps to a cell that is fewer steps from the eye's, so that count orders the cells along every ray.
std::vector<const HostScene::Mesh*> HostScene::backToFront(Pass pass) const {
    const glm::dvec4 eye = homogeneousEye(camera());
    const glm::dvec3 eyeCell = cellOf(camera().origin + glm::dvec3(eye), setup_.sectionSize);
    std::vector<const Mesh*> order;
    for (const auto& [key, mesh] : meshes(pass)) order.push_back(&mesh);
    std::ranges::stable_sort(order, std::greater(), [&](const Mesh* mesh) {
        const glm::dvec3 steps = cellOf(mesh->desc.origin, setup_.sectionSize) - eyeCell;
        return eye.w == 0 ? -glm::dot(steps, glm::sign(glm::dvec3(eye))) : glm::dot(glm::abs(steps), glm::dvec3(1));
    });
    return order;
}

void HostScene::cullEarly(View& view) {
    for (const Pass pass : kDefaultPasses) {
        if (setup_.submission != Submission::Immediate) break;
        const std::vector<const Mesh*> order = backToFront(pass);
        call([&] {
            PassState& state = culler_.passState(pass);
            state.beginList();
            for (std::uint32_t buffer = 0; buffer < setup_.buffers; ++buffer) {
                state.beginRegion(buffer);
                for (const Mesh* mesh : order) {
                    if (mesh->desc.buffer == buffer) state.submit(mesh->handle);
                }
            }
        });
    }
    call([&] { culler_.cullEarly(view); });
}

void HostScene::cullLate(View& view, const DepthSource& depth) {
    call([&] { culler_.cullLate(view, depth); });
}

void HostScene::useProgram(const View& view, const Shot& shot, bool culled) {
    const glm::ivec3 block(glm::floor(shot.camera.origin));
    const glm::vec3 fraction(shot.camera.origin - glm::dvec3(block));
    const glm::vec4 eye(homogeneousEye(shot.camera));
    const glm::mat4 matrix(shot.camera.clipFromOrigin);
    glUseProgram(programs_[setup_.drawDataByAttribute ? 1 : 0]);
    glUniform3iv(kFirstFreeUniform, 1, &block.x);
    glUniform3fv(kFirstFreeUniform + 1, 1, &fraction.x);
    glUniform4fv(kFirstFreeUniform + 2, 1, &eye.x);
    glUniform1i(kFirstFreeUniform + 3, !shot.glFaceCulling && !view.settings().keepBackFaces);
    glUniform1i(kFirstFreeUniform + 4, culled);
    glUniformMatrix4fv(kFirstFreeUniform + 5, 1, GL_FALSE, &matrix[0].x);
}

void HostScene::bindGeometry(std::uint32_t buffer) const {
    const Geometry& geometry = geometry_.at(buffer);
    glBindVertexArray(vertexArray_);
    glVertexArrayVertexBuffer(vertexArray_, 0, geometry.vertices.name, 0, sizeof(Vertex));
    const bool own = setup_.indexing == Indexing::Own && geometry.indices.name != 0;
    glVertexArrayElementBuffer(vertexArray_, own ? geometry.indices.name : pattern_.name);
}

void HostScene::draw(const View& view, Pass pass, Phase phase) {
    for (std::uint32_t buffer = 0; buffer < setup_.buffers; ++buffer) {
        bindGeometry(buffer);
        call([&] { view.batch(pass).draw(phase, buffer); }, true);
    }
}

void HostScene::drawUnculled(const View&, Pass pass) {
    const GLenum type = setup_.indexBits == 16 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
    for (const Mesh* mesh : backToFront(pass)) {
        const auto base = static_cast<GLint>(mesh->desc.base);
        const std::size_t first = mesh->desc.posts.front();
        const auto count = static_cast<GLsizei>(mesh->desc.posts.back() - first);
        bindGeometry(mesh->desc.buffer);
        if (setup_.indexing == Indexing::None) {
            glDrawArrays(GL_TRIANGLES, base, count);
        } else {
            glDrawElementsBaseVertex(GL_TRIANGLES, setup_.indexing == Indexing::Own ? count : count / 4 * 6, type,
                                     reinterpret_cast<const void*>(first * setup_.indexBits / 8), base);
        }
    }
}

}  // namespace terracull::test
