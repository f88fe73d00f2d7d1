// What the command line asks for, already checked. See docs/viewer.md.
#pragma once

#include "render/render_settings.hpp"
#include "render/scenery.hpp"

#include <glm/vec3.hpp>

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace viewer {

/// A request that cannot be met. what() names the option and the cause, ready to show to the user.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

enum class Command { Window, Info, Render, Verify, Bench, Fly, Doctor };
enum class PathKind { Still, Ground, Air, Cave, Teleport, Play };

/// `verify` and `bench` draw this many frames before those that they count.
inline constexpr int kWarmUpFrames = 4;

inline constexpr int kMostRadiusChunks = 4096;
/// Without level of detail, no more columns are loaded than this radius holds.
inline constexpr int kMostFineRadiusChunks = 512;
/// The share of the radius that fog leaves clear; see shaders/sky.glsl.
inline constexpr double kClearShare = 0.65;

struct Options {
    std::string program = {};  ///< As it was started, to start it again.
    Command command = Command::Window;
    bool json = false;
    unsigned threads = 1;

    bool compatibility = false;  ///< The context's profile.
    bool restoreState = true;    ///< These two are CullerDesc's.
    bool indirectCount = true;

    std::filesystem::path world = {};  ///< Empty: the built-in world.
    std::string dimension = "overworld";
    std::filesystem::path blockTable = {};
    bool tile = false;
    glm::ivec3 offset{0};
    int radiusChunks = 32;
    bool radiusGiven = false;             ///< Otherwise it grows to hold a whole .vox scene.
    std::optional<float> lodPixels = {};  ///< Only the window has level of detail without being asked.

    std::optional<glm::dvec3> eye = {};  ///< These and the observer's are given without the offset.
    std::optional<glm::dvec3> lookAt = {};
    PathKind path = PathKind::Still;
    int frames = 1;  ///< Without the warm-up. The window stays open if it is 0.
    double fovDegrees = 70.0;
    double orthoBlocks = 0.0;  ///< 0: perspective.
    int width = 1920;
    int height = 1080;
    int samples = 1;
    bool reversedDepth = true;

    std::vector<std::string> strategies = {"full"};  ///< Only `bench` has more than one.
    RenderPath renderPath = RenderPath::Forward;
    Shading shading = Shading::Lit;
    Scenery scenery = Scenery::Plain;  ///< It follows from the shading and the strategies.
    bool savedLight = true;
    bool sway = true;
    int lights = 0;
    bool additiveLights = false;
    bool shadows = false;
    bool finishStages = false;
    int settleFrames = 0;

    bool full = false;  ///< `doctor --full`, which stops after `budgetSeconds`.
    double budgetSeconds = 280.0;

    std::filesystem::path out = {};
    std::filesystem::path depthOut = {};
    std::optional<glm::dvec3> observerEye = {};
    std::optional<glm::dvec3> observerLookAt = {};
    glm::dvec3 travel{2000.0, 0.0, 0.0};

    /// The frames of the camera path that the command draws, from frame 0.
    [[nodiscard]] int pathFrames() const {
        return frames + (command == Command::Verify || command == Command::Bench ? kWarmUpFrames : 0);
    }
};

}  // namespace viewer
