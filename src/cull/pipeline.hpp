// All that one TerrainCuller owns, and the order of a frame. Each part is given those above it that it needs, and none
// knows of this class. A store is built on the public members.
#pragma once

#include "cull/predictor.hpp"
#include "cull/section_meta_buffer.hpp"

namespace terracull::detail {

class Pipeline {
public:
    /// Throws UnsupportedContext, ShaderFailed, InvalidArgument, OutOfMemory or GlFailed.
    explicit Pipeline(const CullerDesc& desc);
    Pipeline(const Pipeline&) = delete;
    Pipeline& operator=(const Pipeline&) = delete;
    ~Pipeline() = default;

    /// Throws StaleHandle for a culler that was moved from.
    static Pipeline& of(const TerrainCuller& culler);

    void cullEarly(ViewState& view);
    void cullLate(ViewState& view, const DepthSource& source);
    /// Uploads what has changed. If that throws OutOfMemory or GlFailed, the next call uploads it again. A call that
    /// has promised the host to leave its program alone may not dispatch.
    void upload(bool mayDispatch);

    [[nodiscard]] const DriverInfo& driverInfo() const { return driverInfo_; }

    Device gl;
    StagingRing ring;
    Uploader uploader;
    SectionTables tables;
    RenderPassIndex passes;
    ViewSet views;
    SectionMetaBuffer sections;
    Upkeep* upkeep = nullptr;  ///< A store's.

private:
    void runPhase(ViewState& view, std::size_t phase, const DepthInput& depth) const;

    ComputeDefaults defaults_;
    PyramidBuilder pyramidBuilder_;
    ChunkCuller chunkCuller_;
    Predictor predictor_;
    DriverInfo driverInfo_;
};

}  // namespace terracull::detail
