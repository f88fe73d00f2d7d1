// A view's camera and settings, and the uniform block that follows from them.
#pragma once

#include "gl/staging_ring.hpp"
#include "packing/layouts.hpp"

#include <terracull/view.hpp>

#include <optional>

namespace terracull::detail {

/// All that decides which levels of detail a view draws.
struct LevelChoice {
    glm::ivec3 eye{0};
    std::uint32_t reachSquared = 0;
    std::uint32_t lowestRefined = 0;
};

class ViewCamera {
public:
    /// Throws OutOfMemory.
    ViewCamera(const Device& gl, StagingRing& ring);

    /// Throws as FrustumExtractor does.
    void set(const Camera& camera);
    /// Throws InvalidArgument.
    static void check(const ViewSettings& settings);
    void setSettings(const ViewSettings& settings) noexcept;
    /// Until the next set().
    void follow(const LevelChoice& levels) noexcept;
    /// Throws NoCamera.
    [[nodiscard]] LevelChoice levelChoice() const;

    /// Packs a block for a frame to add to. Throws NoCamera.
    [[nodiscard]] layout::TcView pack() const;
    void upload(const layout::TcView& block);
    /// For drawing through a camera that may not have been culled for. Throws NoCamera.
    void uploadIfChanged();

    [[nodiscard]] bool isSet() const { return frustum_.has_value(); }
    /// Throws NoCamera.
    [[nodiscard]] const FrustumExtractor& frustum(const char* forCall) const;
    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] const ViewSettings& settings() const { return settings_; }
    [[nodiscard]] bool isBlank() const { return camera_.viewport.width == 0 || camera_.viewport.height == 0; }
    /// What was last uploaded.
    [[nodiscard]] const layout::TcView& block() const { return block_; }
    [[nodiscard]] const Buffer& buffer() const { return buffer_; }

    std::optional<int> depthBits;   ///< As Store's.
    std::uint32_t levelSample = 0;  ///< As TcView's.

private:
    const Device& gl_;
    StagingRing& ring_;
    Camera camera_;
    std::optional<FrustumExtractor> frustum_;
    ViewSettings settings_;
    std::optional<LevelChoice> followed_;
    layout::TcView block_{};
    Buffer buffer_;
    bool uploaded_ = false;
};

}  // namespace terracull::detail
