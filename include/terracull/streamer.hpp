// Keeps a Terrain loaded around a camera, with levels of detail or without. It starts no thread and does no I/O: it
// says which sections to make, and the host makes them wherever it likes. See docs/streaming.md.
//
// Threads: deliver() and wants() on any; all else on the Terrain's.
#pragma once

#include <terracull/terrain.hpp>

namespace terracull {

struct StreamerDesc {
    /// The lowest and the highest level 0 section that can hold a block. Give Y its real bounds. Along X and Z, the
    /// default has no end.
    glm::ivec3 minSection{-(1 << 21), 0, -(1 << 21)};
    glm::ivec3 maxSection{(1 << 21) - 1, 15, (1 << 21) - 1};
    /// What lies within this of the eye along both X and Z is loaded, at the Terrain's highest level at least.
    double rangeBlocks = 512.0;
    /// Within this of the eye, level 0 is loaded whether or not it is seen.
    double detailBlocks = 48.0;
    /// Other detail is dropped once it is too far to be drawn, or has not been seen in so many frames. With
    /// UINT32_MAX it is kept, far or not, until memory runs out.
    std::uint32_t keepFrames = 600;
    /// No more is asked for while this many sections are being made or wait to be uploaded, besides those of edits.
    std::uint32_t maxTasks = 512;
};

/// A section for the host to make, from the world as it is by then.
struct SectionTask {
    SectionPos pos = {};
    std::uint64_t ticket = 0;  ///< The streamer's own.
    bool urgent = false;       ///< It is for an edit, which the player waits to see.
};

/// The arrays are valid until the next update().
struct StreamStep {
    /// New tasks, the most pressing first. Each must be delivered once, unless it is no longer wanted.
    std::span<const SectionTask> make = {};
    /// Sections that it no longer keeps or waits for. A host can forget them too, before it takes up `make`, which may
    /// ask for one again.
    std::span<const SectionPos> drop = {};
    /// About how many sections are known to be needed and are not yet in the Terrain. Detail is known to be needed
    /// only once a frame that saw its parent has reported, so it has caught up when this stays 0 for a few frames.
    std::size_t pending = 0;
    bool atBudget = false;  ///< Something is left out for want of memory.
};

class TERRACULL_API Streamer {
public:
    /// The terrain must outlive it, and its sections are the streamer's to add and remove. Throws InvalidArgument.
    Streamer(Terrain& terrain, const StreamerDesc& desc);
    Streamer(Streamer&&) noexcept;
    Streamer& operator=(Streamer&&) noexcept;
    ~Streamer();

    /// Call once a frame, after `view.setCamera()` and before culling. It drops what is no longer needed, and puts what
    /// has been delivered into the Terrain: edits and one other batch at least, and more while they fit `uploadBytes`.
    /// At the Terrain's budget, or the driver's, it gives up what matters least. Throws NoCamera, LimitExceeded or
    /// GlFailed.
    [[nodiscard]] StreamStep update(View& view, std::size_t uploadBytes = SIZE_MAX);

    /// `leaf` and `words` are as in SectionUpdate. False, and nothing is kept, if the task is no longer wanted. Throws
    /// InvalidArgument for a mesh that the Terrain cannot draw, and the task is then still open.
    bool deliver(const SectionTask& task, SectionMesh mesh, bool leaf = false,
                 std::optional<std::vector<std::uint32_t>> words = std::nullopt);
    /// A worker can skip a task for which this is false.
    [[nodiscard]] bool wants(const SectionTask& task) const;

    /// Call when the blocks, or the light, in this box have changed; both corners are included. A coming update() asks
    /// for every loaded section that they touch, at every level, and those then appear in one frame.
    void edit(const glm::ivec3& lowBlock, const glm::ivec3& highBlock);
    void edit(const glm::ivec3& block) { edit(block, block); }

    /// For a changed view distance. Throws InvalidArgument.
    void setRange(double rangeBlocks, double detailBlocks);

private:
    class Impl;
    [[nodiscard]] Impl& impl() const;

    std::unique_ptr<Impl> impl_;
};

}  // namespace terracull
