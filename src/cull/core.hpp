// Everything that one TerrainCuller owns, and the order of a frame.
#pragma once

#include "cull/chunk_culler.hpp"
#include "cull/depth_reader.hpp"
#include "cull/pass_table.hpp"
#include "cull/section_table.hpp"
#include "cull/view_state.hpp"

namespace terracull::detail {

class Core {
public:
    explicit Core(const CullerDesc& desc);
    Core(const Core&) = delete;
    Core& operator=(const Core&) = delete;
    ~Core() = default;

    [[nodiscard]] View createView(const ViewSettings& settings);
    void destroyView(const ViewState& view);
    /// Throws StaleHandle, or InvalidArgument for another instance's view.
    [[nodiscard]] ViewState& stateOf(const View& view) const;

    void cullEarly(ViewState& view);
    void cullLate(ViewState& view, const DepthSource& depth);

    /// Sizes the tables and every view's buffers for what `pass` now holds. Doing so at each edit, which can still
    /// be refused, means that no frame needs memory for the world. Throws LimitExceeded or OutOfMemory.
    void fit(PassData& pass);
    /// For after a removal, which cannot be refused and needs no more room than there is.
    void fitIfAble(PassData& pass) noexcept;

    /// Call at each edit. A view's frame holds only while the epoch is the one that it began in.
    void endFrames() { ++epoch_; }
    [[nodiscard]] std::uint64_t epoch() const { return epoch_; }
    [[nodiscard]] MemoryStats memory() const;

    Device gl;
    LogCallback log;
    StagingRing ring;
    PassTable passes;
    SectionTable sections;
    Refiner* refiner = nullptr;

private:
    ChunkCuller chunkCuller_;
    DepthReader depthReader_;
    std::vector<std::shared_ptr<ViewState>> views_;
    std::uint64_t epoch_ = 1;
};

}  // namespace terracull::detail
