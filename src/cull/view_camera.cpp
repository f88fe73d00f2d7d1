#include "cull/view_camera.hpp"

#include "common/fail.hpp"
#include "gl/error_watch.hpp"
#include "packing/view_block.hpp"

#include <cmath>

namespace terracull::detail {

ViewCamera::ViewCamera(const Device& gl, StagingRing& ring)
    : gl_(gl), ring_(ring), buffer_(gl, "terracull view block", sizeof block_) {}

void ViewCamera::set(const Camera& camera) {
    frustum_ = FrustumExtractor(camera);
    camera_ = camera;
    followed_.reset();
    uploaded_ = false;
}

void ViewCamera::check(const ViewSettings& settings) {
    const auto field = [](const char* name, float value, bool mayBeInfinite = false) {
        if (!(value >= 0.0F) || (std::isinf(value) && !mayBeInfinite)) {
            fail(ErrorCode::InvalidArgument, "ViewSettings::", name, " is ", value, "; it must be a number from 0 up");
        }
    };
    field("range", settings.range, true);
    field("padding", settings.padding);
    field("depthBias", settings.depthBias);
    field("depthBiasSlope", settings.depthBiasSlope);
    field("lodPixels", settings.lodPixels);
    for (const auto& [name, value] : {std::pair{"rangeShape", static_cast<int>(settings.rangeShape)},
                                      {"upAxis", static_cast<int>(settings.upAxis)}}) {
        if (value < 0 || value > 2) {
            fail(ErrorCode::InvalidArgument, "ViewSettings::", name, " is ", value, "; it must be 0, 1 or 2");
        }
    }
}

void ViewCamera::setSettings(const ViewSettings& settings) noexcept {
    settings_ = settings;
    uploaded_ = false;
}

void ViewCamera::follow(const LevelChoice& levels) noexcept {
    followed_ = levels;
    uploaded_ = false;
}

LevelChoice ViewCamera::levelChoice() const {
    const layout::TcView block = pack();
    return {block.lodEye, block.lodReachSquared, block.lodLowestRefined};
}

const FrustumExtractor& ViewCamera::frustum(const char* forCall) const {
    if (!frustum_) fail(ErrorCode::NoCamera, "call View::setCamera() before ", forCall);
    return *frustum_;
}

layout::TcView ViewCamera::pack() const {
    static_cast<void>(frustum("culling or drawing"));
    layout::TcView block = packViewBlock(camera_, settings_, gl_.driver.subpixelBits);
    if (depthBits) packLift(block, camera_.clip, *depthBits);
    if (followed_) {
        block.lodEye = followed_->eye;
        block.lodReachSquared = followed_->reachSquared;
        block.lodLowestRefined = followed_->lowestRefined;
    }
    block.levelSample = levelSample;
    block.maxWorkGroups = gl_.driver.maxWorkGroups;
    block.seenCapacity = settings_.maxSeenSections;
    return block;
}

void ViewCamera::upload(const layout::TcView& block) {
    const ErrorWatch errors(gl_);
    uploaded_ = false;
    block_ = block;
    ring_.upload(buffer_, 0, std::span(&block, 1));
    errors.check("uploading a camera");
    uploaded_ = true;
}

void ViewCamera::uploadIfChanged() {
    if (!uploaded_) upload(pack());
}

}  // namespace terracull::detail
