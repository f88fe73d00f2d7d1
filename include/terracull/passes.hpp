// Passes, and the sections that each of them draws. A TerrainCuller owns one RenderPassIndex, one SectionMetaBuffer
// and a PassState for each pass.
//
// Edit between frames: a change made here, other than to an immediate list, ends the frame of every view, and
// cullLate() or a draw then throws OutOfOrder until the next cullEarly(). A change that runs out of memory does too.
//
// Threads: the thread on which the context is current.
#pragma once

#include <terracull/section.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace terracull {

/// A material layer: a small index that stays the same until the pass is released.
enum class Pass : std::uint32_t {
    Primary,  ///< Solid.
    Second,   ///< Alpha-tested cutout.
    Sorted,   ///< Translucent, back to front.
};
inline constexpr std::uint32_t kMaxPasses = 16;
inline constexpr std::uint32_t kMaxBuffers = 1024;

// X11 defines None as a macro.
#pragma push_macro("None")
#undef None
enum class Indexing {
    None,    ///< Triangles without indices. Posts count vertices from `base`.
    Shared,  ///< One index pattern, from index 0, serves all sections. Posts count vertices from `base`.
    Own,     ///< Posts are positions in the host's index buffer, and `base` is added to each index.

    Unindexed = None,  ///< The same value, for a file that includes X11.
};
#pragma pop_macro("None")

enum class Submission {
    Retained,   ///< Every section of the pass stays on the GPU and is culled each frame.
    Immediate,  ///< The host lists sections for each view and frame, and the GPU keeps their order.
};

/// Where a vertex shader finds the offset of its section from Camera::origin, and SectionDesc::word. -1 is unused.
struct DrawDataSlots {
    int offsetAttribute = -1;  ///< The location of an `in vec3`.
    int wordAttribute = -1;    ///< The location of an `in uint`.
    int storageBinding = -1;   ///< The binding that was given to drawDataGlsl().
};

struct PassDesc {
    Indexing indexing = Indexing::Shared;
    int indexBits = 32;            ///< 16 or 32.
    int verticesPerPrimitive = 4;  ///< Of the shared pattern.
    int indicesPerPrimitive = 6;   ///< Of the shared pattern; under other indexing, what statistics count as one.
    Submission submission = Submission::Retained;
    /// Drawn once, after the late phase, and never an occluder. Retained: back to front, from buffer 0 alone.
    bool sorted = false;
    /// Drawn without back-face culling, so facings that point away are kept.
    bool doubleSided = false;
    /// The faces of the six axis facings lie on whole-number planes. This makes occlusion exact for faces seen edge-on.
    bool gridAligned = false;
    /// The furthest that the vertex shader moves a vertex.
    float padding = 0.0F;
    /// The grid that section origins lie on, which groups and orders them. For columns, give their height.
    glm::ivec3 sectionSize{kSectionSize};
    DrawDataSlots drawData = {};
    /// Also keeps faces seen so nearly edge-on that rounding in the rasteriser decides whether they show, for a few
    /// more draws. It needs `gridAligned`, and only whole sides of blocks in the six axis facings; see
    /// docs/integration.md.
    bool keepEdgeOn = false;
};

/// Pass names and their indices. It starts with "primary", "second" and "sorted".
/// Names that start with "terracull." are the library's.
class TERRACULL_API RenderPassIndex {
public:
    /// Takes the lowest free index. Throws TooManyPasses, or InvalidArgument for a name in use or a bad `desc`.
    virtual Pass add(std::string_view name, const PassDesc& desc) = 0;
    /// Removes the pass and its sections. Its PassState and its batches throw StaleHandle from then on. So does the
    /// Pass itself, but being a bare index, only until add() hands that index out again.
    virtual void release(Pass pass) = 0;
    [[nodiscard]] virtual std::optional<Pass> find(std::string_view name) const = 0;

protected:
    ~RenderPassIndex() = default;
};

/// Names one section of one pass until it is removed. Using it after that throws StaleHandle.
struct SectionHandle {
    std::uint32_t slot = 0;
    std::uint32_t generation = 0;

    friend bool operator==(const SectionHandle&, const SectionHandle&) = default;
};

struct SectionDesc {
    glm::ivec3 origin{0};  ///< Within 2^28 of zero.
    Bounds bounds = {};    ///< Of all its vertices, relative to `origin` and within 32,767 of it.
    Posts posts = {};
    std::uint32_t base = 0;
    std::uint32_t buffer = 0;  ///< Which of the host's buffers or materials it is drawn with; below kMaxBuffers.
    std::uint32_t word = 0;    ///< The host's; it reaches the vertex shader.
};

/// The record of each (pass, key). Keys are the host's; sectionKey() makes one.
class TERRACULL_API SectionMetaBuffer {
public:
    /// Adds a section, or replaces it, which keeps its handle and facing mask.
    /// Throws InvalidBounds, InvalidArgument, CoordinateOutOfRange, RangePastBuffer, LimitExceeded or OutOfMemory.
    virtual SectionHandle set(Pass pass, std::uint64_t key, const SectionDesc& desc) = 0;
    virtual void remove(SectionHandle section) = 0;
    [[nodiscard]] virtual std::optional<SectionHandle> find(Pass pass, std::uint64_t key) const = 0;
    /// Over all passes.
    [[nodiscard]] virtual std::uint32_t size() const noexcept = 0;

protected:
    ~SectionMetaBuffer() = default;
};

/// What one of the host's buffers holds.
struct BufferSize {
    std::uint32_t vertices = UINT32_MAX;
    std::uint32_t indices = UINT32_MAX;  ///< The host's own, or the length of the shared pattern.
};

/// Which sections of a pass are offered to the culler, and with which facings.
class TERRACULL_API PassState {
public:
    [[nodiscard]] virtual const PassDesc& desc() const noexcept = 0;
    /// Throws OutOfOrder unless the pass is empty.
    virtual void configure(const PassDesc& desc) = 0;
    /// From now on a section whose ranges end past `size` is refused. Throws RangePastBuffer if one already does.
    virtual void setBufferSize(std::uint32_t buffer, const BufferSize& size) = 0;

    /// Retained: draws only these facings of the section; 0 hides it. Throws FieldOverflow past kAllFacings.
    virtual void setFacings(SectionHandle section, std::uint32_t facings) = 0;

    /// Immediate: starts a new list. cullEarly() takes a copy, so that the next view can be given another.
    /// Changing a listed section spoils the list: cullEarly() throws OutOfOrder until a new one is begun.
    virtual void beginList() = 0;
    /// Immediate: what is submitted next can be drawn alone, as `region`. Each number, below 2^20, is begun once a
    /// list. Sections submitted before any region are in region 0.
    virtual void beginRegion(std::uint32_t region) = 0;
    /// Immediate: appends a section, at most once a list. The sections of a region share one SectionDesc::buffer.
    virtual void submit(SectionHandle section, std::uint32_t facings = kAllFacings) = 0;

protected:
    ~PassState() = default;
};

}  // namespace terracull
