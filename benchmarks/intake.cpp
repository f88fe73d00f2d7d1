#include "intake.hpp"

#include "mesh/vertices.hpp"

#include <terracull/mesh_store.hpp>
#include <terracull/split_mesh.hpp>
#include <terracull/upload_ring.hpp>

#include <glad/gl.h>
#include <headless_context.h>

#include <cstring>
#include <ctime>
#include <map>

namespace benchmarks {
namespace {

using namespace terracull;

/// A column's vertices, by pass.
using Column = std::array<std::vector<std::byte>, viewer::kMeshPasses.size()>;

std::vector<Column> meshColumns(const Samples& samples, const HostVertices& layout) {
    const viewer::MeshWorld world{.shapes = samples.shapes};
    const std::vector<int> corners =
        layout.verticesPerFace == 4 ? std::vector{0, 1, 2, 3} : std::vector{0, 1, 2, 0, 2, 3};
    std::map<std::pair<int, int>, Column> byPlace;
    for (std::size_t i = 0; i < samples.sections.size(); ++i) {
        const viewer::MeshWorld::Section section{samples.origins[i],
                                                 meshSection(samples.sections[i], {samples.materials, samples.shapes})};
        Column& column = byPlace[{section.origin.x, section.origin.z}];
        for (std::size_t pass = 0; pass < column.size(); ++pass) {
            const auto vertices = viewer::makeVertices(world, section, viewer::kMeshPasses[pass]).vertices;
            for (std::size_t face = 0; face < vertices.size(); face += viewer::kFaceVertices) {
                for (const int corner : corners) {
                    const auto at = column[pass].insert(column[pass].end(), layout.strideBytes, std::byte{0});
                    std::memcpy(&*at, &vertices[face + corner], sizeof(viewer::MeshVertex));
                }
            }
        }
    }
    std::vector<Column> columns;
    columns.reserve(byPlace.size());
    for (auto& [place, column] : byPlace) columns.push_back(std::move(column));
    return columns;
}

/// All that a host with one big buffer must do. Returns where the vertices end.
std::size_t splitAndUpload(const std::vector<std::byte>& vertices, const HostVertices& layout, UploadRing& ring,
                           GLuint buffer, std::size_t offsetBytes) {
    const std::size_t stride = layout.strideBytes;
    const auto readPosition = [&](std::uint32_t vertex) {
        glm::vec3 position;
        std::memcpy(&position.x, &vertices[vertex * stride], sizeof position);
        return position;
    };
    const SplitMesh split = splitMesh({.readPosition = readPosition,
                                       .vertexCount = static_cast<std::uint32_t>(vertices.size() / stride),
                                       .elementsPerPrimitive = layout.verticesPerFace});
    std::vector<std::byte> sorted;
    sorted.reserve(vertices.size());
    for (std::size_t i = 0; i < split.indices.size(); i += layout.verticesPerFace) {
        const std::byte* face = &vertices[split.indices[i] * stride];
        sorted.insert(sorted.end(), face, face + layout.verticesPerFace * stride);
    }
    ring.upload(buffer, offsetBytes, sorted);
    return offsetBytes + sorted.size();
}

using ColumnMeshes = std::array<PassMesh, viewer::kMeshPasses.size()>;

ColumnMeshes meshesOf(const Column& column) {
    ColumnMeshes meshes;
    for (std::size_t pass = 0; pass < meshes.size(); ++pass)
        meshes[pass] = {viewer::kMeshPasses[pass].pass, column[pass]};
    return meshes;
}

template <typename Work>
double microsecondsOf(const Work& work) {
    const std::clock_t start = std::clock();
    work();
    glFinish();
    return static_cast<double>(std::clock() - start) * 1e6 / CLOCKS_PER_SEC;
}

}  // namespace

// They take turns, each with a fresh buffer or store. The buffer is made at its final size, and so are the pages of a
// store that gets one batch. A store that gets a column at a time pays for their growth.
void compareIntake(benchmark::State& state, const Samples& samples, const HostVertices& layout) {
    const std::unique_ptr<HeadlessContext, void (*)(HeadlessContext*)> context(headlessCreate(1, 1, 0),
                                                                               headlessDestroy);
    if (!context || gladLoadGL(headlessGetProcAddress) == 0) return state.SkipWithError("no OpenGL context");
    const std::vector<Column> columns = meshColumns(samples, layout);
    std::size_t bytes = 0;
    for (const Column& column : columns) {
        for (const auto& vertices : column) bytes += vertices.size();
    }

    std::vector<ColumnMeshes> meshes(columns.size());
    std::vector<MeshChunk> chunks;
    for (std::size_t key = 0; key < columns.size(); ++key) {
        meshes[key] = meshesOf(columns[key]);
        chunks.push_back({.key = key, .meshes = meshes[key]});
    }

    const CullerDesc culler{.loadGl = headlessGetProcAddress};
    double plain = 0.0;
    double first = 0.0;
    double again = 0.0;
    double batch = 0.0;
    for ([[maybe_unused]] const auto iteration : state) {
        UploadRing ring(culler.loadGl, culler.stagingBytes);
        GLuint buffer = 0;
        plain += microsecondsOf([&] {
            glCreateBuffers(1, &buffer);
            glNamedBufferStorage(buffer, static_cast<GLsizeiptr>(bytes), nullptr, 0);
            std::size_t end = 0;
            for (const Column& column : columns) {
                for (const auto& vertices : column) end = splitAndUpload(vertices, layout, ring, buffer, end);
            }
        });
        glDeleteBuffers(1, &buffer);

        for (const bool asBatch : {false, true}) {
            MeshStore store({.culler = culler,
                             .format = {.strideBytes = layout.strideBytes, .verticesPerFace = layout.verticesPerFace},
                             .passCount = viewer::kMeshPasses.size()});
            View view = store.createView();
            view.setCamera({.clipFromOrigin = glm::dmat4(1.0), .viewport = {.width = 0, .height = 0}});
            const auto takeAll = [&] {
                if (asBatch) {
                    store.enqueue(chunks);
                    store.commit();
                } else {
                    for (const MeshChunk& chunk : chunks) store.set(chunk);
                }
                // This uploads what was left to wait. With an empty viewport, it culls nothing.
                store.cullEarly(view);
            };
            (asBatch ? batch : first) += microsecondsOf(takeAll);
            if (!asBatch) again += microsecondsOf(takeAll);
        }
    }
    const auto taken = static_cast<double>(columns.size()) * static_cast<double>(state.iterations());
    const std::size_t faces = bytes / layout.strideBytes / layout.verticesPerFace;
    state.counters["faces"] = static_cast<double>(faces) / static_cast<double>(columns.size());
    state.counters["plain_us"] = plain / taken;
    state.counters["new/plain"] = first / plain;
    state.counters["batch/plain"] = batch / plain;
    state.counters["replace/plain"] = again / plain;
}

}  // namespace benchmarks
