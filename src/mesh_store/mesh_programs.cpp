#include "mesh_store/mesh_programs.hpp"

#include "common/fail.hpp"
#include "mesh_store/layouts.hpp"

namespace terracull::detail {
namespace {

constexpr const char* kPatternLabel = "terracull index pattern";

std::vector<Pass> opaquePassesOf(const MeshStoreDesc& desc) {
    std::vector<Pass> passes;
    for (std::uint32_t index = 0; index < desc.passCount; ++index) {
        if (index != indexOf(Pass::Sorted)) passes.push_back(static_cast<Pass>(index));
    }
    return passes;
}

/// See page.glsl.
std::string indexDefines(const VertexFormat& format, bool hasDrawData) {
    std::uint32_t pattern = 0;
    for (std::size_t i = 0; i < format.indicesPerFace(); ++i) pattern |= std::uint32_t{format.pattern()[i]} << 3 * i;
    return concat("#define FACE_INDICES ", format.indicesPerFace(), "u\n#define INDEX_BITS ", format.indexBits,
                  "\n#define FACE_VERTICES ", format.verticesPerFace, "u\n#define FACE_PATTERN ", pattern,
                  "u\n#define WRITES_DRAW_DATA ", hasDrawData, '\n');
}

/// With per-draw data the late face stage lists no indices. Told no format, it is in the driver's cache for most.
ByPhase<std::string> faceDefines(const VertexFormat& format, bool hasDrawData) {
    const std::string tests = concat("#define FACE_SLABS ", format.indicesPerFace() == 3 ? 3 : 2, '\n');
    const std::string all = tests + indexDefines(format, hasDrawData);
    return {all, hasDrawData ? tests : all};
}

}  // namespace

MeshPrograms::MeshPrograms(const Device& gl, const FacePages& pages, const VertexFormat& vertexFormat,
                           const MeshStoreDesc& desc)
    : format(vertexFormat),
      opaquePasses(opaquePassesOf(desc)),
      faceStore{.pages = pages,
                .refinedPasses = opaquePasses,
                .sortedPass = Pass::Sorted,
                .listedFaceBytes = format.indicesPerFace() * sizeof(std::uint32_t),
                .indicesPerFace = format.indicesPerFace()},
      hasDrawData(isInUse(desc.drawData)),
      stages(gl, pages, meshStoreShader("mesh_store/cull_faces.comp"), meshStoreShader("mesh_store/guess_faces.comp"),
             faceDefines(format, hasDrawData)),
      planEarly(gl, {meshStoreShader("mesh_store/plan_early.comp")},
                indexDefines(format, hasDrawData) + "#define LATE 0\n"),
      listIndices(gl, {meshStoreShader("mesh_store/list_indices.comp")},
                  indexDefines(format, hasDrawData) + "#define LATE 1\n"),
      orderFaces(gl, {meshStoreShader("mesh_store/order_faces.comp")}, indexDefines(format, hasDrawData)),
      pattern(gl, kPatternLabel),
      gl_(gl) {
    listIndices.start();
    stages.prepare(&planEarly);
    listIndices.linked();
}

void MeshPrograms::cover(std::size_t faces) {
    if (format.indexBits != 0 || faces * faceStore.listedFaceBytes <= pattern.bytes()) return;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t face = 0; face < std::bit_ceil(faces); ++face) {
        for (const std::uint32_t corner : format.pattern()) indices.push_back(face * format.verticesPerFace + corner);
    }
    pattern = Buffer(gl_, kPatternLabel, indices.size() * sizeof(std::uint32_t), indices.data());
}

}  // namespace terracull::detail
