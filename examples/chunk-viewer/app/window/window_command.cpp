#include "app/commands.hpp"
#include "app/image_files.hpp"
#include "app/strategy_by_name.hpp"
#include "app/whole_scene.hpp"
#include "app/window/controls.hpp"
#include "scene/block_ray.hpp"
#include "scene/log.hpp"
#include "scene/stopwatch.hpp"
#include "world/files.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <utility>

namespace viewer {
namespace {

constexpr float kDefaultLodPixels = 4.0F;
constexpr std::size_t kUploadBytesPerFrame = std::size_t{4} << 20;
constexpr double kReachBlocks = 128.0;
/// A stall, such as a shader being compiled, must not throw the camera across the world.
constexpr double kLongestStepSeconds = 0.5;

Switches firstSwitches(const Options& options) {
    const auto strategy = std::ranges::find(kLiveStrategies, options.strategies.front());
    if (strategy == kLiveStrategies.end()) {
        throw UsageError("the window takes --cull off, sections or full; the others are for render, verify and bench");
    }
    return {.strategy = static_cast<int>(strategy - kLiveStrategies.begin()),
            .path = static_cast<int>(options.renderPath),
            .shading = static_cast<int>(options.shading),
            .shadows = options.shadows,
            .savedLight = options.savedLight,
            .lodPixels = options.lodPixels.value_or(0.0F)};
}

/// The state of the open window.
class Explorer {
public:
    Explorer(Window& window, Scene& scene, const Switches& switches)
        : window_(window), scene_(scene), stream_(scene.stream()), switches_(switches), flyer_{scene.path().at(0)} {
        // The workers get on with it while the shaders compile.
        followSwitches();
        stream(flyer_.pose);
        renderer_ = scene.makeRenderer();
        readings_.message = "Click to look around, and press H for the keys.";
    }

    void drawFrame(int frame) {
        const Input input = window_.beginFrame();
        const double seconds = std::exchange(sinceFrame_, {}).seconds();
        std::shift_left(readings_.frameMs.begin(), readings_.frameMs.end(), 1);
        readings_.frameMs.back() = static_cast<float>(seconds * 1000.0);

        applyKeys(window_, input, switches_);
        if (onPath_) flyer_.pose = scene_.path().at(frame);
        if (flyer_.steer(window_, input, std::min(seconds, kLongestStepSeconds))) onPath_ = false;
        if (!switches_.frozen) culledFrom_ = flyer_.pose;
        for (const int button : input.clicks) editBlock(button);

        followSwitches();
        stream(culledFrom_);
        drawTerrain();
        if (std::exchange(switches_.screenshot, false)) takeScreenshot();
        takeReadings();
        window_.endFrame(switches_, readings_);
    }

    [[nodiscard]] const Readings& readings() const { return readings_; }

private:
    [[nodiscard]] CameraDesc camera(const Pose& pose) const {
        CameraDesc desc = scene_.camera(pose);
        desc.width = window_.sizePixels().x;
        desc.height = window_.sizePixels().y;
        return desc;
    }

    void say(const std::string& message) {
        readings_.message = message;
        logger().info("{}", message);
    }

    void editBlock(int button) {
        const bool breaks = button == GLFW_MOUSE_BUTTON_LEFT;
        if (!breaks && button != GLFW_MOUSE_BUTTON_RIGHT) return;
        World& world = scene_.world();
        const std::optional<BlockHit> hit = castBlockRay(world, flyer_.pose.eye, flyer_.pose.forward(), kReachBlocks);
        if (!hit) return say("No block is within reach");
        const glm::ivec3 block = breaks ? hit->block : hit->before;
        const BlockId id = breaks ? world.blockAt(block) : world.blocks().named(kPlaceableBlocks[switches_.block]);
        if (!stream_.setBlock(block, breaks ? kAir : id)) return say("That is beyond the edge of the world");
        say((breaks ? "Broke " : "Placed ") + world.blocks().name(id) + " at " + std::to_string(block.x) + "," +
            std::to_string(block.y) + "," + std::to_string(block.z));
    }

    void followSwitches() {
        if (std::exchange(strategyIndex_, switches_.strategy) != switches_.strategy) {
            strategy_ = makeStrategy(kLiveStrategies[switches_.strategy], scene_);
        }
        terracull::ViewSettings settings = strategy_->view().settings();
        if (std::exchange(settings.lodPixels, switches_.lodPixels) != switches_.lodPixels) {
            strategy_->view().setSettings(settings);
        }
    }

    void stream(const Pose& pose) { stream_.update(strategy_->view(), makeCamera(camera(pose)), kUploadBytesPerFrame); }

    void drawTerrain() {
        const CameraDesc culling = camera(culledFrom_);
        CameraDesc seeing = camera(flyer_.pose);
        RenderSettings settings = scene_.renderSettings(seeing);
        settings.path = static_cast<RenderPath>(switches_.path);
        settings.shading = static_cast<Shading>(switches_.shading);
        settings.shadows = switches_.shadows;
        settings.savedLight = switches_.savedLight;
        settings.timeSeconds = sinceOpening_.seconds();
        if (switches_.frozen) {
            settings.fogBlocks = 0.0F;
            seeing.farBlocks += glm::distance(seeing.eye, culling.eye);
            renderer_->renderFrozen(*strategy_, culling, seeing, settings);
        } else {
            renderer_->render(*strategy_, seeing, settings);
        }
        if (switches_.pyramid && !renderer_->showPyramid(*strategy_, switches_.pyramidLevel)) {
            switches_.pyramid = false;
            say("This strategy builds no depth pyramid");
        }
        renderer_->present(0, seeing.width, seeing.height);
        pictureSize_ = {seeing.width, seeing.height};
    }

    void takeScreenshot() {
        try {
            const std::filesystem::path path = freshPath("chunk-viewer", ".png");
            writePng(path, pictureSize_.x, pictureSize_.y, renderer_->readColour());
            say("Saved " + pathText(path));
        } catch (const UsageError& error) {
            say(error.what());
        }
    }

    void takeReadings() {
        readings_.terrain = scene_.terrain().stats();
        std::copy_n(strategy_->view().report().passes.begin(), readings_.passes.size(), readings_.passes.begin());
        readings_.pendingLoads = stream_.pending();
        readings_.eye = flyer_.pose.eye;
        readings_.aiming = window_.captured();
        if (readings_.memory.ramMib > 0.0 && sinceMemory_.seconds() < 0.5) return;
        readings_.memory = memoryUse(readings_.terrain.memory, strategy_->memory());
        sinceMemory_ = {};
    }

    Window& window_;
    Scene& scene_;
    WorldStream& stream_;
    Switches switches_;
    Readings readings_;
    Flyer flyer_;
    bool onPath_ = true;  // Until the user steers.
    Pose culledFrom_;
    std::unique_ptr<Renderer> renderer_;
    std::unique_ptr<Strategy> strategy_;
    int strategyIndex_ = -1;
    glm::ivec2 pictureSize_{0};
    Stopwatch sinceOpening_;
    Stopwatch sinceFrame_;
    Stopwatch sinceMemory_;
};

}  // namespace

int runWindow(const Options& given) {
    const Stopwatch sinceStart;
    const Display display;
    if (!display.present()) return renderInstead(coveringWholeScene(given), "There is no display");
    if (!given.out.empty() || !given.depthOut.empty() || given.observerEye) {
        throw UsageError("--out, --depth-out and --observer-eye are for the render command");
    }

    Options options = given;
    options.lodPixels = given.lodPixels.value_or(kDefaultLodPixels);
    options = coveringWholeScene(options);
    const Switches switches = firstSwitches(options);
    World world(worldOptions(options));
    Window window(display, {options.width, options.height}, options.compatibility);
    Scene scene(options, world, Window::loader());
    Explorer explorer(window, scene, switches);

    // A frame asks for detail some frames after it is drawn, so one idle frame does not mean that loading is over.
    constexpr int kQuietFrames = 8;
    int quiet = 0;
    for (int frame = 0; window.open() && (options.frames == 0 || frame < options.frames); ++frame) {
        explorer.drawFrame(frame);
        const Readings& readings = explorer.readings();
        if (frame == 0)
            logger().info("First frame after {:.2f} s, of {} sections", sinceStart.seconds(),
                          readings.terrain.sections);
        if (quiet == kQuietFrames) continue;
        quiet = readings.pendingLoads == 0 ? quiet + 1 : 0;
        if (quiet == kQuietFrames)
            logger().info("Loaded {} sections after {:.2f} s", readings.terrain.sections, sinceStart.seconds());
    }
    return kExitDone;
}

}  // namespace viewer
