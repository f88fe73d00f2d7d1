#include "mesh_store/prepared_chunk.hpp"

#include "common/fail.hpp"
#include "mesh_store/layouts.hpp"
#include "mesh_store/overlay_finder.hpp"
#include "mesh_store/section_layout.hpp"

#include <optional>

namespace terracull::detail {
namespace {

class MeshWriter {
public:
    MeshWriter(const VertexFormat& format, const PassMesh& mesh, const FaceSet& set, const glm::ivec3& chunkOrigin,
               std::uint32_t chunkWord)
        : format_(format), mesh_(mesh), set_(set), chunkOrigin_(chunkOrigin), chunkWord_(chunkWord) {
        prepared.pass = mesh.pass;
        prepared.meshBytes = mesh.vertices.size() + set.faces.size() * format.indicesPerFace() * format.indexBits / 8;
        prepared.vertices.reserve(mesh.vertices.size());
        if (format.indexBits != 0) prepared.vertices.assign(mesh.vertices.begin(), mesh.vertices.end());
    }

    void add(const FaceGroup& group, const SectionLayout& section) {
        std::vector<std::uint32_t>& words = prepared.words;
        const auto count = static_cast<std::uint32_t>(section.faces.size());
        prepared.sections.push_back(
            {.desc = {.origin = section.origin,
                      .bounds = {group.low - section.origin, group.high - section.origin},
                      .posts = section.posts},
             .level = section.level,
             .overlaysLowerPass = section.overlaysLowerPass,
             .firstWord = static_cast<std::uint32_t>(words.size()),
             .headerWord = static_cast<std::uint32_t>(words.size() + section.beforeHeader.size()),
             .firstFace = prepared.faces});
        prepared.faces += count;
        prepared.gridFaces += section.gridFaces;
        prepared.inexactFaces += section.inexactFaces;

        std::array<std::uint32_t, layout::kHeaderWords> header{};
        header[layout::kHeaderFaces] = count;
        header[layout::kHeaderIndices] = static_cast<std::uint32_t>(header.size() + section.afterHeader.size());
        for (int axis = 0; axis < 3; ++axis) header[layout::kHeaderChunkOrigin + axis] = chunkOrigin_[axis];
        header[layout::kHeaderChunkWord] = chunkWord_;
        words.insert(words.end(), section.beforeHeader.begin(), section.beforeHeader.end());
        words.insert(words.end(), header.begin(), header.end());
        words.insert(words.end(), section.afterHeader.begin(), section.afterHeader.end());
        format_.indexBits != 0 ? addIndices(section.faces) : addVertices(section.faces);

        // No stage looks at the clusters that hold no proxy.
        prepared.clusters.insert(prepared.clusters.end(), section.clusters.begin(), section.clusters.end());
        prepared.clusters.resize((words.size() + layout::kFacesPerCluster - 1) / layout::kFacesPerCluster);
        words.resize(prepared.clusters.size() * layout::kFacesPerCluster);
    }

    PreparedMesh prepared;

private:
    void addVertices(std::span<const std::uint32_t> faces) {
        const std::size_t faceBytes = std::size_t{format_.strideBytes} * format_.verticesPerFace;
        for (const std::uint32_t face : faces) {
            const std::span<const std::byte> bytes = mesh_.vertices.subspan(face * faceBytes, faceBytes);
            prepared.vertices.insert(prepared.vertices.end(), bytes.begin(), bytes.end());
        }
    }

    void addIndices(std::span<const std::uint32_t> faces) {
        std::vector<std::uint32_t>& words = prepared.words;
        std::size_t bit = words.size() * 32;
        words.resize(words.size() + (faces.size() * format_.indicesPerFace() * format_.indexBits + 31) / 32);
        for (const std::uint32_t face : faces) {
            for (std::size_t i = 0; i < format_.indicesPerFace(); ++i, bit += format_.indexBits) {
                words[bit / 32] |= set_.vertexOf(face, i) << bit % 32;
            }
        }
    }

    const VertexFormat& format_;
    const PassMesh& mesh_;
    const FaceSet& set_;
    glm::ivec3 chunkOrigin_;
    std::uint32_t chunkWord_;
};

}  // namespace

std::size_t PreparedChunk::bytes() const {
    std::size_t total = 0;
    for (const PreparedMesh& mesh : meshes) {
        total += mesh.vertices.size() + (mesh.words.size() + mesh.clusters.size()) * sizeof(std::uint32_t);
    }
    return total;
}

PreparedChunk prepareChunk(const MeshChunk& chunk, const VertexFormat& format, std::uint32_t passCount) {
    const glm::ivec3 origin = format.chunkRelative ? chunk.origin : glm::ivec3(0);
    std::array<const PassMesh*, kMaxPasses> meshes{};
    std::array<std::optional<FaceSet>, kMaxPasses> sets;
    std::size_t faces = 0;
    for (const PassMesh& mesh : chunk.meshes) {
        const auto pass = static_cast<std::uint32_t>(mesh.pass);
        if (pass >= passCount) {
            fail(ErrorCode::InvalidArgument, "a mesh is in pass ", pass, "; MeshStoreDesc::passCount is ", passCount);
        }
        if (meshes[pass] != nullptr)
            fail(ErrorCode::InvalidArgument, "chunk ", chunk.key, " has two meshes in pass ", pass);
        meshes[pass] = &mesh;
        faces += sets[pass].emplace(format, mesh, origin).faces.size();
    }

    PreparedChunk prepared{.key = chunk.key, .removes = faces == 0};
    OverlayFinder overlays(faces);
    for (std::uint32_t pass = 0; pass < passCount; ++pass) {
        std::optional<FaceSet>& set = sets[pass];
        if (!set || set->faces.empty()) continue;
        const bool sorted = meshes[pass]->pass == Pass::Sorted;
        if (!sorted) overlays.mark(*set, meshes[pass]->pass);
        MeshWriter writer(format, *meshes[pass], *set, origin, chunk.word);
        for (const FaceGroup& group :
             splitFaces(set->faces, sorted ? format.sortCellSize : glm::ivec3(kSectionSize), sorted)) {
            writer.add(group, sorted ? layOutTranslucent(*set, group) : layOutOpaque(*set, group));
        }
        prepared.meshes.push_back(std::move(writer.prepared));
    }
    return prepared;
}

}  // namespace terracull::detail
