#include "app/empty_picture.hpp"

#include "world/viewpoint.hpp"

#include <spdlog/fmt/fmt.h>
#include <glm/common.hpp>

#include <algorithm>

namespace viewer {
namespace {

/// Culls as another strategy does, and draws nothing.
class SkyOnlyStrategy final : public Strategy {
public:
    explicit SkyOnlyStrategy(Strategy& real) : real_(real) {}

    void cullEarly(const terracull::Camera& camera) override { real_.cullEarly(camera); }
    void cullLate(const terracull::DepthSource& depth) override { real_.cullLate(depth); }
    void draw(terracull::Pass, terracull::Phase) override {}
    void observeFrom(const terracull::Camera& camera) override { real_.observeFrom(camera); }
    [[nodiscard]] bool drawsMeshVertices() const override { return real_.drawsMeshVertices(); }
    [[nodiscard]] bool readsDepth() const override { return real_.readsDepth(); }
    [[nodiscard]] std::uint64_t quadsSubmitted(terracull::Pass) override { return 0; }
    [[nodiscard]] terracull::View& view() override { return real_.view(); }

private:
    Strategy& real_;
};

std::string whyNoneAtAll(const World& world, const Options& options) {
    const std::string text = options.tile ? "the rectangle that --tile repeats" : "the world";
    const std::uint64_t damaged = world.damagedChunks();
    return text + " holds no visible block, only air or invisible ones such as barriers" +
           (damaged > 0 ? fmt::format("; damaged chunks left out: {}", damaged) : "");
}

}  // namespace

bool showsTerrain(const DrawnPicture& picture, Strategy& strategy,
                  const std::function<std::vector<std::uint8_t>(Strategy&)>& redraw) {
    const CameraDesc& camera = picture.camera;
    const double cornerSlope =
        std::tan(glm::radians(camera.fovDegrees) / 2.0) * std::hypot(camera.width, camera.height) / camera.height;
    const double fogBlocks = picture.settings.fogBlocks;
    const double clearDepth = fogBlocks > 0.0 ? kClearShare * fogBlocks / std::hypot(1.0, cornerSlope) : INFINITY;
    const auto clear = [&](float depth) { return depth > 0.0F && depth < clearDepth; };
    if (!picture.settings.underwater && std::ranges::any_of(picture.depths, clear)) return true;

    SkyOnlyStrategy skyOnly(strategy);
    const auto alike = [](std::uint8_t a, std::uint8_t b) { return std::abs(a - b) <= 1; };
    return !std::ranges::equal(picture.rgb, redraw(skyOnly), alike);
}

std::string whyNoTerrain(const World& world, const Options& options, const DrawnPicture& picture) {
    const auto place = [&](const glm::ivec3& block) {
        const glm::ivec3 given = block - options.offset;
        return fmt::format("{},{},{}", given.x, given.y, given.z);
    };
    const CameraDesc& camera = picture.camera;
    const glm::ivec3 eye = glm::floor(camera.eye);
    if (const BlockId id = world.blockAt(eye); isVisible(world.blocks(), id) && id != kWater) {
        const BlockKind kind = world.blocks().appearances()[id].kind;
        if (kind == BlockKind::Solid || kind == BlockKind::Emissive || kind == BlockKind::Glass)
            return fmt::format("the eye is inside a block of {} at {}; move --eye", world.blocks().name(id),
                               place(eye));
    }
    if (picture.settings.underwater) return "the eye is under water, which hides all that is not close; move --eye";
    if (std::ranges::any_of(picture.depths, [](float depth) { return depth > 0.0F; }))
        return fmt::format("fog hides the blocks in view, at the edge of --radius {}; raise it", options.radiusChunks);

    // A tiled world without a visible block would be searched to the full radius, which can be millions of columns.
    const std::optional<glm::ivec3> any = anyVisibleBlock(world);
    if (!any) return whyNoneAtAll(world, options);
    if (options.observerEye) return "the observer sees nothing of what was kept for the camera";
    const std::optional<glm::ivec3> nearest = nearestVisibleBlock(world, eye, options.radiusChunks);
    if (!nearest) {
        return fmt::format("no visible block is within --radius {} of the eye; there is one at {}",
                           options.radiusChunks, place(*any));
    }

    const glm::dvec4 clip =
        makeCamera(camera).clipFromOrigin * glm::dvec4(glm::dvec3(*nearest) + 0.5 - camera.eye, 1.0);
    const bool ahead = glm::dot(camera.direction, glm::dvec3(*nearest) + 0.5 - camera.eye) > 0.0;
    if (!ahead || std::max(std::abs(clip.x), std::abs(clip.y)) > clip.w)
        return "the camera looks away from the blocks that are loaded; try --look-at=" + place(*nearest);
    return "the blocks ahead, as at " + place(*nearest) +
           ", are smaller than a pixel or have no face on this side, like the bottom of a world; move --eye";
}

}  // namespace viewer
