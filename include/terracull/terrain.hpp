// The whole pipeline for hosts that hand over quads: storage, uploads, culling down to single quads, translucent
// order and level of detail. The host supplies the shading. A frame of one view is:
//
//     view.setCamera(...);
//     terrain.cullEarly(view);        terrain.draw(view, pass, Phase::Early)  for Primary and Second
//     terrain.cullLate(view, depth);  terrain.draw(view, pass, Phase::Late)   for Primary, Second and Sorted
//
// Edit between frames. An edit ends the frame of every view, even if it finds no room: that is set(), setWords() or
// remove() of a section that is there, and commit() when a batch is queued. GL state and GL errors are treated as in
// culler.hpp.
//
// Threads: enqueue() on any; all else, the destructor included, on the thread on which the context is current.
#pragma once

#include <terracull/culler.hpp>
#include <terracull/mesh.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace terracull {

struct TerrainDesc {
    CullerDesc culler = {};
    /// The table that meshes were made with. It is copied, and addShapes() extends it.
    std::span<const Shape> shapes = {};
    /// The most memory that quad pages, shades and sections' words may reserve: pages at any instant, and the others
    /// between calls. An edit that needs more throws BudgetExceeded.
    std::size_t budgetBytes = SIZE_MAX;
    /// No page is larger than this, or than the driver's limit. Beyond 24 MiB, another may be opened sooner.
    std::size_t pageBytes = std::size_t{256} << 20;
    /// The highest level of detail that sections may have, up to kMaxLevel. 0 keeps no tree.
    int maxLevel = 0;
    /// By layer: the furthest that the host's vertex shader displaces a corner. See `movingBits`.
    std::array<float, kLayerCount> padding{};
    /// Immediate: the host lists sections through culler().passState(). Regions and the list's order are not kept.
    Submission submission = Submission::Retained;
    /// While it draws, Terrain borrows this uniform-buffer binding and three storage-buffer bindings from this one up,
    /// so the host's program must not use them. The default takes the last three that every driver has.
    int firstBinding = 5;
    /// If not 0, the shader displaces only quads whose data has one of these bits, and the rest need no padding.
    std::uint32_t movingBits = 0;
    /// A quad whose data has one of these bits wins the depth test against any without that lies in its plane.
    std::uint32_t overlayBits = 0;
    /// Allows lowered faces and free shapes, for a longer vertex shader. A free shape in `shapes` sets it too.
    bool freeCorners = false;
    /// The bits of the fixed-point depth buffer in which overlays must win, and under level of detail buried walls
    /// lose. 0 takes a reversed one from 0 to 1 for floats, and any other for 24 bits.
    int depthBits = 0;
};

struct SectionUpdate {
    SectionPos pos = {};
    /// None removes the section, unless there are `words`. An empty one is SectionMesh{}.
    std::optional<SectionMesh> mesh = std::nullopt;
    /// Level of detail: nothing finer lies in this section (it is all air, say), so its children are never wanted.
    /// It needs a mesh.
    bool leaf = false;
    /// As for Terrain::setWords(). None keeps those that the section has. Without a mesh, only they change, and
    /// nothing does if the section is gone by then. To clear them give an empty vector, since `{}` is none.
    std::optional<std::vector<std::uint32_t>> words = std::nullopt;
};

/// Where one layer of a section lies, for drawCommands(). Valid until the section changes.
struct QuadRange {
    std::uint32_t page = 0;
    std::uint32_t baseInstance = 0;
    Posts posts =
        {};  ///< In quads from the start of the page. Quads a to b are {6 * (b - a), 1, 0, 4 * a, baseInstance}.
    Bounds bounds = {};  ///< In blocks from the section's corner, with the expansion that closes cracks.
};

struct TerrainStats {
    std::size_t sections = 0;
    std::array<std::size_t, kLayerCount> quads{};
    std::uint32_t pages = 0;
    MemoryStats memory = {};  ///< Pages and all tables.
};

class TERRACULL_API Terrain {
public:
    /// Throws UnsupportedContext, ShaderFailed, InvalidArgument or OutOfMemory.
    explicit Terrain(const TerrainDesc& desc);
    Terrain(Terrain&&) noexcept;
    Terrain& operator=(Terrain&&) noexcept;
    ~Terrain();

    /// Adds or replaces a section. Under level of detail, give empty sections too: a parent is drawn until all eight
    /// of its children are there. After CoordinateOutOfRange, BudgetExceeded, LimitExceeded or OutOfMemory the old
    /// mesh still draws.
    void set(const SectionPos& pos, const SectionMesh& mesh, bool leaf = false);
    /// False if it was not there.
    bool remove(const SectionPos& pos);
    [[nodiscard]] bool contains(const SectionPos& pos) const;

    /// Replaces the words that the vertex shader reads with `terracullWord()`. They outlast the section's meshes, and
    /// go when it is removed. False, and nothing is kept, if it is not there. Throws as set() does.
    bool setWords(const SectionPos& pos, std::span<const std::uint32_t> words);
    /// Appends to the shape table, and returns the index of the first. Call it before set() or enqueue() of a mesh that
    /// uses them. Throws InvalidArgument, LimitExceeded past 65,536 shapes, or OutOfMemory.
    std::uint32_t addShapes(std::span<const Shape> shapes);

    /// Queues updates that must appear in the same frame, such as an edit and its neighbours. Bad input throws here.
    /// set() and remove() act at once, and so come before whatever is still queued.
    void enqueue(std::vector<SectionUpdate> batch);
    /// Applies whole batches in order: one at least, and more while their quads fit `uploadBytes`. A batch that
    /// throws changes nothing and stays first in the queue, to be tried again once remove() has made room. Removals
    /// that it needed for room are the exception; see docs/memory.md. With nothing queued it does nothing, and ends no
    /// frame.
    CommitResult commit(std::size_t uploadBytes = SIZE_MAX);
    /// Gives up on the first batch of the queue, such as one that can never fit. False if there is none.
    bool discardBatch();

    [[nodiscard]] View createView(const ViewSettings& settings = {});
    /// As TerrainCuller's.
    void cullEarly(View& view);
    void cullLate(View& view, const DepthSource& depth);

    /// GLSL for after a vertex shader's `#version` (450 or later) and `#extension` lines; see docs/terrain.md. It
    /// defines `TerracullCorner terracullCorner()` and `vec4 terracullPosition(TerracullCorner[, vec3 displacement])`.
    [[nodiscard]] std::string vertexGlsl() const;

    /// Draws with the host's program, as often as wanted. The GLSL discards back faces; GL_CULL_FACE is ignored.
    /// `seenFrom` shows what was culled for `view` through another view's camera. Without it, this is
    /// `view.batch(pass).draw(phase)`.
    void draw(const View& view, Pass pass, Phase phase, const View* seenFrom = nullptr);
    /// The reference that draw() must match: every section of the view's choice of levels, listed and ordered by the
    /// CPU. It needs a camera alone, and ignores range, facing masks and lists. It is slow, and for the sorted pass it
    /// waits for the GPU.
    void drawUnculled(const View& view, Pass pass);

    /// For hosts that choose ranges themselves. Empty if the section has no quads in that pass. It keeps them from
    /// being moved to give memory back.
    [[nodiscard]] std::optional<QuadRange> locate(const SectionPos& pos, Pass pass) const;
    /// Draws the host's commands, made from locate(), out of one page. It needs a camera alone, and leaves out none of
    /// MeshOptions::closed's walls.
    void drawCommands(const View& view, std::uint32_t page, const IndirectCommands& commands);

    /// Missing sections that the newest finished frame of `view` would have drawn, coarsest and then nearest first.
    /// Never waits. The host supplies the sections of the highest level unasked. Valid until the next call.
    [[nodiscard]] std::span<const SectionPos> wanted(View& view);

    /// The culler underneath, to hide facings, submit lists or add passes for the host's own meshes. Terrain keeps
    /// its sections in the three default passes, under sectionKey(), and level of detail takes a fourth.
    [[nodiscard]] TerrainCuller& culler();
    [[nodiscard]] TerrainStats stats() const;

private:
    friend class Streamer;
    struct Impl;
    [[nodiscard]] Impl& impl() const;

    std::unique_ptr<Impl> impl_;
};

}  // namespace terracull
