#include "support/mesh_scene.hpp"

#include <glm/ext/matrix_transform.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cstring>

namespace terracull::test {
namespace {

constexpr DrawDataSlots kMeshAttributes{.offsetAttribute = 3, .wordAttribute = 9};
constexpr DrawDataSlots kMeshStorage{.storageBinding = 2};
constexpr std::uint32_t kClippedWord = UINT32_MAX;
constexpr double kSwayPeriod = 64;

constexpr const char* kMeshDataByAttribute = R"(
    layout(location = 3) in vec3 drawOffset;
    layout(location = 9) in uint drawWord;
    vec3 terracullDrawOffset() { return drawOffset; }
    uint terracullDrawWord() { return drawWord; }
)";

constexpr const char* kMeshVertex = R"(
    layout(location = 0) in vec3 numbers;
    layout(location = 1) in uvec2 tags;
    layout(location = 2) uniform vec3 corner;  // What positions count from, less the camera's whole blocks.
    layout(location = 3) uniform vec3 cameraFraction;
    layout(location = 4) uniform vec4 offsetAndScale;
    layout(location = 5) uniform bool culled;
    layout(location = 6) uniform mat4 clipFromOrigin;
    invariant gl_Position;

    void main() {
        vec3 from = corner;
        bool dropped = tags.x == ~0u;
    #ifdef CHUNK_RELATIVE
        if (culled) {
            // How the offset is rounded is the library's affair, and must not tell the two frames apart.
            from = round(terracullDrawOffset() + cameraFraction);
            dropped = terracullDrawWord() != tags.x ||
                      distance(terracullDrawOffset(), from - cameraFraction) > 2e-5 + 5e-7 * length(from);
        }
    #endif
        precise vec3 position = numbers * offsetAndScale.w + offsetAndScale.xyz;
        place = mod(position, 64.0);
        precise vec3 fromCamera = ((from + position) + displacement(place)) - cameraFraction;
        gl_Position = dropped ? vec4(2, 2, 2, 1) : clipFromOrigin * vec4(fromCamera, 1);
        censusId = uvec2(tags.x, tags.y & 0xFFFFFFu);
        paint = vec3(censusId.x + 1u, censusId.y, 1u + (tags.y >> 24));
    }
)";

std::string meshPrelude(const MeshSetup& setup) {
    if (!setup.chunkRelative()) return "";
    return (setup.space == Space::ChunkByStorage ? drawDataGlsl(kMeshStorage.storageBinding) : kMeshDataByAttribute) +
           "\n#define CHUNK_RELATIVE\n";
}

}  // namespace

MeshStoreDesc storeDesc(const MeshSetup& setup, const CullerDesc& culler) {
    MeshStoreDesc desc{.culler = culler,
                       .format = setup.format(),
                       .passCount = setup.passCount,
                       .budgetBytes = setup.budgetBytes,
                       .pageBytes = setup.pageBytes};
    for (MeshPassDesc& pass : desc.passes) pass.padding = setup.padding;
    desc.passes[static_cast<int>(Pass::Second)].doubleSided = setup.doubleSidedCutout;
    if (setup.chunkRelative()) desc.drawData = setup.space == Space::ChunkByStorage ? kMeshStorage : kMeshAttributes;
    return desc;
}

MeshScene::MeshScene(const MeshSetup& setup) : MeshScene(setup, testCullerDesc(setup.indirectCount)) {}

MeshScene::MeshScene(const MeshSetup& setup, const CullerDesc& culler)
    : setup_(setup),
      store_(storeDesc(setup, culler)),
      restoresState_(culler.restoreState),
      strideBytes_(static_cast<GLsizei>(setup.format().strideBytes)),
      program_(link(meshPrelude(setup), kMeshVertex)) {
    constexpr std::array<GLenum, 6> kTypes{GL_FLOAT,         GL_HALF_FLOAT, GL_BYTE,
                                           GL_UNSIGNED_BYTE, GL_SHORT,      GL_UNSIGNED_SHORT};
    const GLenum type = setup.packed ? GL_UNSIGNED_INT_2_10_10_10_REV : kTypes[static_cast<int>(setup.positionType)];
    glCreateVertexArrays(1, &vertexArray_);
    glVertexArrayAttribFormat(vertexArray_, 0, setup.packed ? 4 : 3, type, GL_FALSE, setup.leadingBytes);
    glVertexArrayAttribIFormat(vertexArray_, 1, 2, GL_UNSIGNED_INT, setup.tagsOffsetBytes());
    for (const GLuint attribute : {0, 1}) {
        glVertexArrayAttribBinding(vertexArray_, attribute, 0);
        glEnableVertexArrayAttrib(vertexArray_, attribute);
    }
    // Set just once, so that plain draws go wrong if the store does not give it back.
    glCreateBuffers(1, &indices_);
    glVertexArrayElementBuffer(vertexArray_, indices_);
}

MeshScene::~MeshScene() {
    while (!chunks_.empty()) forget(chunks_.begin()->first);
    glUseProgram(0);
    glDeleteProgram(program_);
    glDeleteVertexArrays(1, &vertexArray_);
    glDeleteBuffers(1, &indices_);
}

HostChunk MeshScene::makeChunk(std::uint64_t key, const glm::ivec3& origin, const ChunkFaces& faces) {
    return {setup_, key, origin, faces, nextWord_++};
}

void MeshScene::setFaces(std::uint64_t key, const glm::ivec3& origin, const ChunkFaces& faces) {
    HostChunk chunk = makeChunk(key, origin, faces);
    call([&] { store_.set(chunk.desc()); });
    track(std::move(chunk));
}

void MeshScene::removeChunk(std::uint64_t key) {
    call([&] { store_.remove(key); });
    forget(key);
}

void MeshScene::setHidden(std::uint64_t key, bool hidden) {
    call([&] { store_.setHidden(key, hidden); });
    chunks_.at(key).hidden = hidden;
}

void MeshScene::track(HostChunk chunk) {
    const std::uint64_t key = chunk.key;
    const bool hidden = chunks_.contains(key) && chunks_.at(key).hidden;
    forget(key);
    if (chunk.meshes.empty()) return;
    std::vector<GLuint> buffers(chunk.parts.size());
    glCreateBuffers(static_cast<GLsizei>(buffers.size()), buffers.data());
    for (std::size_t pass = 0; pass < buffers.size(); ++pass) {
        // One more vertex, for Company::AClippedTriangle.
        std::vector<std::byte> vertices = chunk.parts[pass].vertices;
        std::byte* extra = &*vertices.insert(vertices.end(), strideBytes_, std::byte{0});
        std::memcpy(extra + setup_.tagsOffsetBytes(), &kClippedWord, sizeof kClippedWord);
        glNamedBufferStorage(buffers[pass], static_cast<GLsizeiptr>(vertices.size()), vertices.data(), 0);
    }
    chunks_.emplace(key, Resident{std::move(chunk), std::move(buffers), hidden});
}

void MeshScene::forget(std::uint64_t key) {
    const auto old = chunks_.extract(key);
    if (old) glDeleteBuffers(static_cast<GLsizei>(old.mapped().buffers.size()), old.mapped().buffers.data());
}

std::vector<std::uint64_t> MeshScene::keys() const {
    std::vector<std::uint64_t> all;
    all.reserve(chunks_.size());
    for (const auto& [key, resident] : chunks_) all.push_back(key);
    return all;
}

void MeshScene::set(const SectionPos& pos, const SectionMesh& mesh) {
    const glm::ivec3 place(glm::floor(glm::dvec3(originOf(pos)) / glm::dvec3(setup_.chunkSize)));
    const std::uint64_t key = sectionKey({place.x, place.y, place.z});
    const glm::ivec3 origin = place * setup_.chunkSize;
    std::map<std::uint64_t, SectionMesh> sections = sectionsByChunk_[key];
    sections[sectionKey(pos)] = mesh;
    ChunkFaces faces(setup_.passCount);
    for (const auto& [at, section] : sections) {
        const glm::ivec3 offset = originOf(sectionPos(at)) - origin;
        for (int layer = 0; layer < kLayerCount; ++layer) {
            for (const Quad quad : section.layer(static_cast<Layer>(layer)).quads) {
                std::vector<Face>& pass = faces[quad.data == kDirt && setup_.passCount > 3 ? 3 : layer];
                for (const Face& face : setup_.merged ? std::vector{faceOf(quad, offset)} : unitFacesOf(quad, offset)) {
                    pass.push_back(face);
                }
            }
        }
    }
    setFaces(key, origin, faces);
    sectionsByChunk_[key] = std::move(sections);
}

void MeshScene::clear() {
    while (store_.discardBatch()) continue;
    while (!chunks_.empty()) removeChunk(chunks_.begin()->first);
    sectionsByChunk_.clear();
    nextWord_ = 0;
}

void MeshScene::cullEarly(View& view) {
    call([&] { store_.cullEarly(view); });
}

void MeshScene::cullLate(View& view, const DepthSource& depth) {
    call([&] { store_.cullLate(view, depth); });
}

Camera MeshScene::hostCamera(const Camera& camera) const {
    Camera host = camera;
    host.origin = setup_.turned(camera.origin) + double{setup_.gridOffset};
    const glm::ivec3 columns = setup_.turned(glm::ivec3(0, 1, 2));
    for (int axis = 0; axis < 3; ++axis) host.clipFromOrigin[axis] = camera.clipFromOrigin[columns[axis]];
    if (setup_.space == Space::World) {
        host.clipFromOrigin = glm::mat4(glm::translate(host.clipFromOrigin, -host.origin));
        host.origin = glm::dvec3(0);
    }
    return host;
}

// When the list is full, a range is drawn whole, in either phase, on top of those of its faces that did fit.
std::size_t MeshScene::mostDrawsOfAQuad(const View& view, std::size_t resident) {
    if (setup_.welded) return SIZE_MAX;
    const std::size_t room = view.settings().quadBudget;
    return room > 0 && room < resident ? 3 : 1;
}

// sortBackToFront() is exact for single sides of blocks that stay where they are, and of which no two coincide. One
// float matrix moves them too far.
bool MeshScene::ordersLayers(const View& view) const {
    return !setup_.merged && setup_.padding == 0 && setup_.space != Space::World && !view.settings().keepBackFaces;
}

const HostChunk& MeshScene::chunkAt(const glm::vec4& colour) const {
    for (const auto& [key, resident] : chunks_) {
        if (static_cast<float>(resident.chunk.word + 1) == colour.x) return resident.chunk;
    }
    throw std::logic_error("no resident chunk has this colour");
}

std::array<glm::dvec3, 4> MeshScene::cornersAt(const glm::vec4& colour, float sway) const {
    const HostChunk& chunk = chunkAt(colour);
    std::array<glm::dvec3, 4> corners = chunk.corners.at(static_cast<std::size_t>(colour.y));
    for (glm::dvec3& corner : corners) {
        corner += displacement(glm::mod(corner, kSwayPeriod), sway);
        if (setup_.chunkRelative()) corner += chunk.origin;
    }
    return corners;
}

void MeshScene::useProgram(const View&, const Shot&, bool culled) {
    const glm::dvec3 block = glm::floor(camera().origin);
    const glm::vec3 corner(-block);
    const glm::vec3 fraction(camera().origin - block);
    const glm::vec4 offsetAndScale(setup_.offset, setup_.scale);
    const glm::mat4 matrix(camera().clipFromOrigin);
    glUseProgram(program_);
    glUniform3fv(kFirstFreeUniform, 1, &corner.x);
    glUniform3fv(kFirstFreeUniform + 1, 1, &fraction.x);
    glUniform4fv(kFirstFreeUniform + 2, 1, &offsetAndScale.x);
    glUniform1i(kFirstFreeUniform + 3, culled);
    glUniformMatrix4fv(kFirstFreeUniform + 4, 1, GL_FALSE, &matrix[0].x);
}

// A scene knows of three passes, so the further ones follow the second.
void MeshScene::withStateOf(const View& view, Pass pass, const std::function<void(Pass)>& draws) const {
    const bool mirrored = (glm::determinant(camera().clipFromOrigin) > 0) != camera().clip.reversed;
    glBindVertexArray(vertexArray_);
    glFrontFace(setup_.clockwise != mirrored ? GL_CW : GL_CCW);
    for (std::uint32_t index = 0; index < setup_.passCount; ++index) {
        if (Pass{index} != pass && (index < 3 || pass != Pass::Second)) continue;
        const bool bothSides =
            view.settings().keepBackFaces || (Pass{index} == Pass::Second && setup_.doubleSidedCutout);
        (bothSides ? glDisable : glEnable)(GL_CULL_FACE);
        glUniform1i(kPassUniform, static_cast<GLint>(index));
        draws(Pass{index});
    }
    glDisable(GL_CULL_FACE);
    glFrontFace(GL_CCW);
}

void MeshScene::draw(const View& view, Pass pass, Phase phase) {
    const MeshStore::BindVertices bind = [&](GlName buffer) { glBindVertexBuffer(0, buffer, 0, strideBytes_); };
    withStateOf(view, pass, [&](Pass each) { call([&] { store_.draw(view, each, phase, bind); }, true); });
}

void MeshScene::drawUnculled(const View& view, Pass pass) {
    withStateOf(view, pass, [&](Pass each) { drawPlainly(view, each); });
}

// Each side of a block that a ray crosses takes it one step further from the eye's block.
void MeshScene::sortBackToFront(std::vector<FaceOfChunk>& faces) const {
    const glm::dvec4 eye = homogeneousEye(camera());
    const glm::dvec3 eyeBlock = glm::floor(camera().origin + glm::dvec3(eye) - double{setup_.gridOffset});
    std::vector<std::pair<double, FaceOfChunk>> steps;
    for (const FaceOfChunk& face : faces) {
        const HostChunk& chunk = face.resident->chunk;
        const auto& [a, b, c, d] = chunk.corners[chunk.parts[static_cast<int>(Pass::Sorted)].firstFace + face.face];
        glm::dvec3 centre = (glm::min(glm::min(a, b), c) + glm::max(glm::max(a, b), c)) / 2.0;
        if (setup_.chunkRelative()) centre += chunk.origin;
        const glm::dvec3 away = centre - double{setup_.gridOffset} - 0.5 - eyeBlock;
        steps.emplace_back(glm::dot(away, eye.w == 0 ? -glm::sign(glm::dvec3(eye)) : glm::sign(away)), face);
    }
    std::ranges::stable_sort(steps, [](const auto& a, const auto& b) { return a.first > b.first; });
    for (std::size_t i = 0; i < faces.size(); ++i) faces[i] = steps[i].second;
}

void MeshScene::drawPlainly(const View& view, Pass pass) const {
    const auto index = static_cast<std::size_t>(pass);
    const std::size_t perFace = 3 * trianglesPerFace();
    std::vector<FaceOfChunk> faces;
    for (const auto& [key, resident] : chunks_) {
        if (resident.hidden || index >= resident.buffers.size()) continue;
        const std::size_t count = resident.chunk.parts[index].triangles.size() / perFace;
        for (std::uint32_t face = 0; face < count; ++face) {
            const glm::vec2 id(resident.chunk.word + 1, resident.chunk.parts[index].firstFace + face);
            if (!way_.draws || way_.draws(pass, id)) faces.push_back({&resident, face});
        }
    }
    if (pass == Pass::Sorted && ordersLayers(view)) sortBackToFront(faces);

    std::vector<std::uint32_t> indices;
    std::vector<std::pair<const Resident*, std::size_t>> runs;  // Each with its end.
    for (const auto& [resident, face] : faces) {
        const HostChunk::Part& part = resident->chunk.parts[index];
        for (std::size_t first = face * perFace; first < (face + 1) * perFace; first += 3) {
            for (std::size_t i = first; i < first + 3; ++i) indices.push_back(part.triangles[i]);
            if (way_.company == Company::AClippedTriangle)
                indices.insert(indices.end(), 3, part.vertices.size() / strideBytes_);
            if (runs.empty() || runs.back().first != resident || way_.company == Company::Nothing) runs.emplace_back();
            runs.back() = {resident, indices.size()};
        }
    }
    if (!restoresState_) glVertexArrayElementBuffer(vertexArray_, indices_);
    glNamedBufferData(indices_, static_cast<GLsizeiptr>(indices.size() * 4), indices.data(), GL_STREAM_DRAW);
    std::size_t first = 0;
    for (const auto& [resident, end] : runs) {
        if (setup_.chunkRelative()) {
            const glm::vec3 corner(glm::dvec3(resident->chunk.origin) - glm::floor(camera().origin));
            glUniform3fv(kFirstFreeUniform, 1, &corner.x);
        }
        glBindVertexBuffer(0, resident->buffers[index], 0, strideBytes_);
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(end - first), GL_UNSIGNED_INT,
                       reinterpret_cast<const void*>(first * 4));
        first = end;
    }
}

}  // namespace terracull::test
