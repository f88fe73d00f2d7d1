#include "app/command_line.hpp"

#include "app/option_values.hpp"
#include "app/strategy_by_name.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <thread>

namespace viewer {
namespace {

using Names = std::vector<std::string_view>;
using Text = std::string_view;

constexpr const char* kSummary = R"(Draws voxel worlds with terracull.

  chunk-viewer [WORLD]                      Opens the window; with no display, renders a PNG
  chunk-viewer info WORLD                   Counts chunks, sections and blocks
  chunk-viewer render [WORLD] --out F.png   Draws without a window
  chunk-viewer verify [WORLD]               Compares culled frames with unculled ones
  chunk-viewer bench [WORLD]                Times culling strategies on the same frames
  chunk-viewer fly [WORLD]                  Streams along a straight line; reports memory and holes
  chunk-viewer doctor                       Describes the driver and checks it, for a bug report
  chunk-viewer doctor --full [WORLD]        Checks and times everything, and writes a Markdown report

WORLD is a Minecraft Java save, a folder of region files, one .mca file or a .vox file.
Without it the built-in world is used. Y is up and units are blocks.
)";
constexpr const char* kStatuses =
    "Exit status: 0 done; 1 a check failed; 2 bad arguments or input, or out of threads, memory or disk;\n"
    "3 no suitable GL, or the driver failed.";

/// In the order of Command, after Window.
constexpr std::array<std::string_view, 6> kCommandNames{"info", "render", "verify", "bench", "fly", "doctor"};

/// Adds options to one group of the help, and names the option when its value is refused.
struct Group {
    CLI::App& app;
    const char* title;

    void value(const std::string& name, const std::string& form, const char* help,
               const std::function<void(Text)>& read) const {
        const auto checked = [name, read](const std::string& text) {
            try {
                if (text.empty()) throw BadValue("a value");
                read(text);
            } catch (const BadValue& expected) {
                throw UsageError(name + " needs " + expected.what() + ", not \"" + text + "\"");
            }
        };
        app.add_option_function<std::string>(name, checked, help)->type_name(form)->group(title)->take_last();
    }
    void choice(const std::string& name, const Names& names, const char* help,
                const std::function<void(std::size_t)>& read) const {
        value(name, joined(names, "|"), help, [names, read](Text text) { read(choiceValue(text, names)); });
    }
    void flag(const std::string& name, bool& target, const char* help) const {
        app.add_flag(name, target, help)->group(title);
    }
    void offSwitch(const std::string& name, bool& target, const char* help) const {
        app.add_flag_callback(
               name, [&target] { target = false; }, help)
            ->group(title);
    }
};

void addWorldOptions(const Group& add, Options& to) {
    add.value("--radius", "CHUNKS", "Load the columns this near the eye (32; all of a .vox file)",
              [&](Text text) { to.radiusChunks = wholeValue(text, 0, kMostRadiusChunks); });
    add.value("--lod", "PIXELS", "The most pixels that a coarse cell may span; 0 is off (0; window 4)",
              [&](Text text) { to.lodPixels = static_cast<float>(realValue(text, 0.0, 1024.0)); });
    add.flag("--tile", to.tile, "Repeat the largest fully generated rectangle, mirrored");
    add.value("--offset", "X,Y,Z", "Move world and camera together, by multiples of 16",
              [&](Text text) { to.offset = offsetValue(text); });
    add.value("--dimension", "NAME", "overworld, nether, end, namespace:name, or a folder such as DIM7",
              [&](Text text) { to.dimension = text; });
    add.value("--blocks", "FILE", "Rules that override the built-in block table",
              [&](Text text) { to.blockTable = text; });
    add.value("--threads", "N", "Threads that load (all cores)",
              [&](Text text) { to.threads = wholeValue(text, 1, 256); });
}

void addCameraOptions(const Group& add, Options& to) {
    add.value("--eye", "X,Y,Z", "Where the camera is (a good view)", [&](Text text) { to.eye = positionValue(text); });
    add.value("--look-at", "X,Y,Z", "What it looks at", [&](Text text) { to.lookAt = positionValue(text); });
    add.value("--fov", "DEG", "Vertical field of view (70)",
              [&](Text text) { to.fovDegrees = realValue(text, 0.01, 179.0); });
    add.value("--ortho", "BLOCKS", "A parallel projection of this height",
              [&](Text text) { to.orthoBlocks = realValue(text, 0.01, 500000.0); });
    add.choice("--path", {"ground", "air", "cave", "teleport", "play"}, "A repeatable moving camera",
               [&](std::size_t index) { to.path = static_cast<PathKind>(index + 1); });
    add.value("--frames", "N", "How many to draw (render 1; verify, bench and fly 240)",
              [&](Text text) { to.frames = wholeValue(text, 1, 10'000'000); });
    add.value("--travel", "X,Y,Z", "fly: how far to go (2000,0,0)",
              [&](Text text) { to.travel = positionValue(text); });
}

void addDrawingOptions(const Group& add, Options& to) {
    add.value("--size", "WxH", "In pixels (1920x1080)", [&](Text text) {
        to.width = sizeValue(text).x;
        to.height = sizeValue(text).y;
    });
    add.choice("--msaa", {"1", "2", "4", "8", "16"}, "Samples a pixel (1)",
               [&](std::size_t index) { to.samples = 1 << index; });
    add.choice("--depth", {"reversed", "standard"}, "Depth convention (reversed)",
               [&](std::size_t index) { to.reversedDepth = index == 0; });
    add.value("--cull", joined(kStrategyNames, "|"), "Strategy (full); bench takes A,B,... (all but off and mesh-*)",
              [&](Text text) {
                  to.strategies.clear();
                  for (const Text name : split(text, ',')) {
                      if (std::ranges::count(to.strategies, name) > 0) throw BadValue("each name once");
                      to.strategies.emplace_back(kStrategyNames[choiceValue(name, kStrategyNames)]);
                  }
              });
    add.choice("--render", {"forward", "deferred", "tiled"}, "Render path (forward)",
               [&](std::size_t index) { to.renderPath = static_cast<RenderPath>(index); });
    add.choice("--shading", {"textured", "plain", "phase", "cluster"}, "How quads are coloured (textured; bench plain)",
               [&](std::size_t index) { to.shading = static_cast<Shading>(index); });
    add.offSwitch("--no-light", to.savedLight, "Leave out the world's sky and block light, to look at caves");
    add.offSwitch("--no-sway", to.sway, "Hold plants still");
    add.value("--lights", "N", "Point lights around the eye (0)",
              [&](Text text) { to.lights = wholeValue(text, 0, static_cast<int>(kMaxLights)); });
    add.flag("--additive-lights", to.additiveLights, "Forward path: one more pass for each light");
    add.flag("--shadows", to.shadows, "Cascaded sun shadows");
}

void addContextOptions(const Group& add, Options& to) {
    add.flag("--compatibility", to.compatibility, "A compatibility profile instead of a core one");
    add.offSwitch("--no-restore-state", to.restoreState, "terracull neither reads nor puts back GL state");
    add.offSwitch("--no-indirect-count", to.indirectCount, "Draw with empty commands instead of counts from the GPU");
}

void addOutputOptions(const Group& add, Options& to) {
    add.value("--settle", "N", "bench: draw each pose N times before the frame that counts (0)",
              [&](Text text) { to.settleFrames = wholeValue(text, 0, 1000); });
    add.flag("--finish-stages", to.finishStages, "bench: wait after each stage, and time it by the clock");
    add.flag("--json", to.json, "Print the result as one JSON object");
    add.flag("--full", to.full, "doctor: run every check and benchmark");
    add.value("--seconds", "N", "doctor --full: the most time to take (280)",
              [&](Text text) { to.budgetSeconds = wholeValue(text, 1, 86'400); });
    add.value("--out", "FILE", "render: the PNG; doctor --full: the report (chunk-viewer-doctor-N.md)",
              [&](Text text) { to.out = text; });
    add.value("--depth-out", "F.pfm", "render: distance along the view axis, 0 where empty",
              [&](Text text) { to.depthOut = text; });
    add.value("--observer-eye", "X,Y,Z", "render: show what the camera's culling kept, from here",
              [&](Text text) { to.observerEye = positionValue(text); });
    add.value("--observer-look-at", "X,Y,Z", "render: what the observer looks at (the camera)",
              [&](Text text) { to.observerLookAt = positionValue(text); });
}

void readWords(std::span<const std::string> words, Options& options) {
    const auto command = words.empty() ? kCommandNames.end() : std::ranges::find(kCommandNames, words.front());
    if (command != kCommandNames.end()) {
        options.command = static_cast<Command>(command - kCommandNames.begin() + 1);
        words = words.subspan(1);
    }
    if (words.size() > 1 && options.command == Command::Window) {
        throw UsageError("\"" + words[0] + "\" is not a command; the commands are " + joined(kCommandNames, ", "));
    }
    if (words.size() > 1) throw UsageError("\"" + words[1] + "\" is a second WORLD; quote a path that has spaces");
    if (!words.empty() && words[0].empty()) throw UsageError("WORLD is empty; leave it out for the built-in world");
    if (!words.empty()) options.world = words[0];
}

void applyDefaults(const CLI::App& app, Options& options) {
    const bool measures = options.command == Command::Verify || options.command == Command::Bench;
    options.radiusGiven = app.count("--radius") > 0;
    if (app.count("--frames") == 0) {
        options.frames = measures || options.command == Command::Fly ? 240 : options.command == Command::Window ? 0 : 1;
    }
    if (measures && app.count("--path") == 0 && !options.eye && !options.lookAt) options.path = PathKind::Ground;
    if (options.command != Command::Bench) return;
    if (app.count("--cull") == 0) {
        options.strategies.assign(kStrategyNames.begin() + 1, kStrategyNames.end());
        std::erase_if(options.strategies, isMeshStrategy);
        if (options.lodPixels > 0.0F) std::erase_if(options.strategies, isBaseline);
    }
    // Plain shading has no lights or shadows to time.
    if (app.count("--shading") == 0 && options.lights == 0 && !options.shadows) options.shading = Shading::Plain;
}

/// Ordinary vertices hold no light or tint, and the strategies of one `bench` must all draw the same quads.
Scenery sceneryFor(const Options& options) {
    if (options.shading == Shading::Plain || std::ranges::any_of(options.strategies, drawsVertices))
        return Scenery::Plain;
    return options.sway ? Scenery::Swaying : Scenery::Still;
}

/// `doctor --full` has a table of checks, which an option that it ignored would seem to change.
void checkFullDoctor(const CLI::App& app) {
    const Names taken{"--full",
                      "--seconds",
                      "--out",
                      "--json",
                      "--tile",
                      "--dimension",
                      "--blocks",
                      "--threads",
                      "--compatibility",
                      "--no-restore-state",
                      "--no-indirect-count"};
    for (const CLI::Option* option : app.parse_order()) {
        if (std::ranges::count(taken, option->get_name()) == 0 && !option->get_positional()) {
            throw UsageError("doctor --full chooses " + option->get_name() + " itself");
        }
    }
}

void checkTogether(const CLI::App& app, const Options& options) {
    const auto refuse = [](bool broken, const std::string& message) {
        if (broken) throw UsageError(message);
    };
    const Command command = options.command;
    refuse(command == Command::Info && options.world.empty(), "info needs a WORLD");
    refuse(command == Command::Doctor && !options.world.empty(), "doctor takes no WORLD without --full");
    refuse(options.full, "--full is for the doctor command");
    refuse(app.count("--seconds") > 0, "--seconds is for doctor --full");
    refuse(command == Command::Render && options.out.empty(), "render needs --out F.png");
    refuse(command != Command::Bench && options.strategies.size() > 1, "only bench takes a list for --cull");
    refuse(options.lodPixels > 0.0F && std::ranges::any_of(options.strategies, isBaseline),
           "the baselines have no level of detail; leave out --lod, or use --cull off, sections or full");
    const auto mesh = std::ranges::find_if(options.strategies, isMeshStrategy);
    if (mesh != options.strategies.end()) {
        refuse(options.lodPixels > 0.0F, "--cull " + *mesh + " has no level of detail; leave out --lod");
        refuse(command == Command::Fly, "--cull " + *mesh + " does not stream; it is for render, verify and bench");
    }
    refuse(command != Command::Bench && options.finishStages, "--finish-stages is for the bench command");
    refuse(command != Command::Bench && app.count("--settle") > 0, "--settle is for the bench command");
    refuse(command != Command::Fly && app.count("--travel") > 0, "--travel is for the fly command");
    for (const std::string name : {"--out", "--depth-out", "--observer-eye"}) {
        refuse(command != Command::Render && command != Command::Window && app.count(name) > 0,
               name + " is for the render command");
    }
    refuse(!options.out.empty() && options.out == options.depthOut, "--out and --depth-out name the same file");
    refuse(options.observerLookAt && !options.observerEye, "--observer-look-at needs --observer-eye");
    refuse(app.count("--fov") > 0 && app.count("--ortho") > 0, "give --fov or --ortho, not both");
    refuse(options.additiveLights && options.renderPath != RenderPath::Forward,
           "--additive-lights needs --render forward");
    refuse(options.eye && options.eye == options.lookAt, "--look-at is --eye itself, so the camera has no direction");
    const glm::dvec3 eye = options.eye.value_or(glm::dvec3(0.0)) + glm::dvec3(options.offset);
    refuse(!withinWorld(eye), std::string("--eye plus --offset must have ") + kWorldLimits);
    refuse(command == Command::Fly && !withinWorld(eye + options.travel),
           std::string("--travel must end with ") + kWorldLimits);
}

}  // namespace

std::optional<Options> parseCommandLine(int argc, const char* const* argv) {
    Options options{.program = argc > 0 ? argv[0] : "chunk-viewer",
                    .threads = std::max(1U, std::thread::hardware_concurrency())};
    std::vector<std::string> words;
    CLI::App app(kSummary, "chunk-viewer");
    app.footer(kStatuses);
    app.set_version_flag("--version", "chunk-viewer " TERRACULL_VERSION);
    app.add_option("WORLD", words)->group("");
    addWorldOptions({app, "World"}, options);
    addCameraOptions({app, "Camera"}, options);
    addDrawingOptions({app, "Drawing"}, options);
    addContextOptions({app, "OpenGL"}, options);
    addOutputOptions({app, "Output"}, options);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw UsageError(std::string(error.what()) + "; see --help");
    }
    readWords(words, options);
    applyDefaults(app, options);
    options.scenery = sceneryFor(options);
    if (options.command == Command::Doctor && options.full) {
        checkFullDoctor(app);
    } else {
        checkTogether(app, options);
    }
    return options;
}

}  // namespace viewer
