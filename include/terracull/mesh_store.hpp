// The whole pipeline for hosts that keep their mesher and their shaders. The host hands over each chunk's finished
// vertices; the store splits, places, uploads and frees them, culls them down to single faces, and orders the
// translucent ones. A frame of one view is:
//
//     view.setCamera(...);
//     store.cullEarly(view);        store.draw(view, pass, Phase::Early, bind)  for Primary and Second
//     store.cullLate(view, depth);  store.draw(view, pass, Phase::Late, bind)   for Primary, Second and Sorted
//
// Edit between frames. An edit ends the frame of every view, even if it finds no room: that is set(), remove() or
// setHidden() of a chunk that is there, and commit() when a batch is queued. GL state and GL errors are treated as in
// culler.hpp.
//
// Threads: enqueue() on any; all else, the destructor included, on the thread on which the context is current.
#pragma once

#include <terracull/culler.hpp>

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <variant>

namespace terracull {

/// Integers are taken as they stand; for normalised ones, put the division in MeshFormat::scale.
enum class PositionType { Float, Half, Int8, Uint8, Int16, Uint16 };

/// How the host's meshes are laid out. The store reads positions alone, and changes no byte of a vertex.
struct MeshFormat {
    std::uint32_t strideBytes = 0;  ///< Required.

    /// A position is three numbers of `positionType` in a row, times `scale`, plus `offset`. That must come to blocks,
    /// in the space that the camera's matrix takes.
    std::uint32_t positionOffsetBytes = 0;
    PositionType positionType = PositionType::Float;
    glm::dvec3 scale{1.0};
    glm::dvec3 offset{0.0};
    /// If set, it gives the three numbers instead. It runs on the threads that call set() and enqueue().
    std::function<glm::dvec3(const std::byte* vertex)> readPosition = nullptr;
    /// Positions count from MeshChunk::origin. Otherwise they are in the world, and that origin is ignored.
    bool chunkRelative = false;

    /// 0 for none, 16 or 32.
    int indexBits = 0;
    /// How many vertices, or indices, in a row make a face: 3 for a triangle, 6 for two, or 4 for a quad. 0 means
    /// 4 vertices, or 6 indices.
    int verticesPerFace = 0;
    /// The two triangles of a quad of 4.
    std::array<std::uint8_t, 6> quadIndices{0, 1, 2, 0, 2, 3};
    bool clockwise = false;  ///< True if front faces wind clockwise, seen from outside in right-handed coordinates.

    /// The lowest corner of block (0, 0, 0), at which a chunk starts: -0.5 for blocks that are centred on whole
    /// numbers. Each part is above -1 and below 1. Faces off that grid take more memory, and are culled less well.
    glm::vec3 gridOffset{0.0F};
    /// Translucent faces are ordered in cells of this size, on that grid. For an exact order none may cross a cell's
    /// border, and no two chunks may share a cell. The size of the chunks themselves always does.
    glm::ivec3 sortCellSize{kSectionSize};
};

struct MeshPassDesc {
    bool doubleSided = false;  ///< Drawn without GL_CULL_FACE.
    float padding = 0.0F;      ///< The furthest that the vertex shader moves a vertex.
};

struct MeshStoreDesc {
    CullerDesc culler = {};
    MeshFormat format = {};
    /// Passes from 3 up are opaque, as Primary and Second are. Name them as Pass{3} and so on.
    std::uint32_t passCount = 3;
    std::array<MeshPassDesc, kMaxPasses> passes{};
    /// Where the vertex shader finds MeshChunk::origin, as an offset from Camera::origin, and MeshChunk::word. With
    /// any, each section is a draw command of its own.
    DrawDataSlots drawData = {};
    /// The most memory that pages may reserve, vertices included. An edit that needs more throws BudgetExceeded.
    std::size_t budgetBytes = SIZE_MAX;
    /// A buffer of opaque vertices grows to this before another is opened. Translucent vertices are all in one.
    std::size_t pageBytes = std::size_t{256} << 20;
};

/// A chunk's faces in one pass.
struct PassMesh {
    Pass pass = Pass::Primary;
    std::span<const std::byte> vertices = {};
    /// Of MeshFormat::indexBits, or narrower.
    std::variant<std::monostate, std::span<const std::uint16_t>, std::span<const std::uint32_t>> indices = {};
};

/// Whatever the host meshes at once, of any size. A face with the corners of an earlier one of its chunk, in the same
/// pass or a lower one, is an overlay: it is always drawn after that one.
struct MeshChunk {
    std::uint64_t key = 0;  ///< The host's. ViewReport::sectionsSeen has it once for each section of the chunk.
    /// At most one for each pass, and any may be empty. If all are, the chunk is removed.
    std::span<const PassMesh> meshes = {};
    glm::ivec3 origin{0};
    std::uint32_t word = 0;  ///< The host's; see MeshStoreDesc::drawData.
};

struct MeshStoreStats {
    std::size_t chunks = 0;
    std::size_t sections = 0;    ///< Over all passes.
    std::size_t gridFaces = 0;   ///< Rectangles on the grid of blocks.
    std::size_t otherFaces = 0;  ///< If blocks count among these, check MeshFormat::gridOffset and scale.
    /// Translucent faces that interlock or cross others, and so can be out of order.
    std::size_t inexactlyOrderedFaces = 0;
    std::size_t meshBytes = 0;  ///< The vertices and indices, which `memory` includes.
    MemoryStats memory = {};    ///< Pages and all tables.
};

class TERRACULL_API MeshStore {
public:
    /// Points the host's vertex attributes at the start of `buffer`, in the vertex array that is to draw.
    using BindVertices = std::function<void(GlName buffer)>;

    /// Throws UnsupportedContext, after which a host can go on drawing in its own way; also ShaderFailed,
    /// InvalidArgument or OutOfMemory.
    explicit MeshStore(const MeshStoreDesc& desc);
    MeshStore(MeshStore&&) noexcept;
    MeshStore& operator=(MeshStore&&) noexcept;
    ~MeshStore();

    /// Adds a chunk, or replaces all of it. Its memory is the host's again on return. Whatever it throws, the old
    /// chunk still draws: InvalidBounds for a position that is not finite, RangePastBuffer for an index past the last
    /// vertex, InvalidArgument for a count that ends inside a vertex or a face, CoordinateOutOfRange, BudgetExceeded,
    /// LimitExceeded or OutOfMemory.
    void set(const MeshChunk& chunk);
    /// False if it was not there. To unload a chunk that may still be queued, enqueue it with no meshes instead.
    bool remove(std::uint64_t key);
    [[nodiscard]] bool contains(std::uint64_t key) const;
    /// A hidden chunk keeps its memory, and stays hidden when it is replaced. False if it is not there.
    bool setHidden(std::uint64_t key, bool hidden);

    /// Does all the work of set() that needs no GL, on the caller's thread, and queues chunks that must appear in the
    /// same frame. Bad input throws here. set() and remove() act at once, and so come before whatever is still queued.
    void enqueue(std::span<const MeshChunk> batch);
    /// Applies whole batches in order: one at least, and more while they fit `uploadBytes`. A batch that throws changes
    /// nothing and stays first in the queue, to be tried again once remove() has made room. Removals that it
    /// needed for room are the exception; see docs/memory.md. With nothing queued it does nothing, and ends no frame.
    /// The result counts chunks as its sections.
    CommitResult commit(std::size_t uploadBytes = SIZE_MAX);
    /// Gives up on the first batch of the queue, such as one that can never fit. False if there is none.
    bool discardBatch();

    [[nodiscard]] View createView(const ViewSettings& settings = {});
    /// As TerrainCuller's.
    void cullEarly(View& view);
    void cullLate(View& view, const DepthSource& depth);

    /// Draws triangles with the host's program and state, as often as wanted. For each of vertexBuffers() that holds
    /// some of the pass, this is `bind(buffer)` and then `view.batch(pass).draw(phase, part)`, which borrows the vertex
    /// array's element buffer. Buffers are replaced as the world changes, so keep no name from one frame to the next.
    void draw(const View& view, Pass pass, Phase phase, const BindVertices& bind);
    /// By part; 0 for one that is empty. Valid until the next edit, or the next cullEarly() of any view.
    [[nodiscard]] std::span<const GlName> vertexBuffers() const;

    /// The culler underneath, to add passes for buffers that the host keeps.
    [[nodiscard]] TerrainCuller& culler();
    [[nodiscard]] MeshStoreStats stats() const;

private:
    struct Impl;
    [[nodiscard]] Impl& impl() const;

    std::unique_ptr<Impl> impl_;
};

}  // namespace terracull
