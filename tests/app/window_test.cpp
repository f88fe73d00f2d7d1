// Drives the window as a user would, on an X server of the test's own. Needs Xvfb and xdotool.
#include "app/viewer_fixture.hpp"

#include <chrono>
#include <thread>

namespace viewer::test {
namespace {

/// Throws if `condition` has not come true after a time that only a hang would take.
template <typename Condition>
void await(const std::string& what, const Condition& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(40);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) throw std::runtime_error("gave up waiting for " + what);
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
}

class WindowTest : public ViewerTest {
protected:
    void SetUp() override {
        if (!HAS_WINDOW) GTEST_SKIP() << "chunk-viewer was built without GLFW";
        server.emplace(folder, Words{} + "Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 640x400x24");
        await("Xvfb", [&] { return server->out().ends_with('\n'); });
        display = Words{} + ("DISPLAY=:" + server->out());
        writeSteps();
        Words start = display;
        start.emplace_back(CHUNK_VIEWER);
        // Plain shading has no clouds or waves, so the same state gives the same picture.
        viewer.emplace(folder, start + "steps.vox --shading plain --eye 26.3,18,3.2 --look-at 12,5,-12");
        awaitLog("Loaded");
    }
    void TearDown() override {
        if (viewer && HasFailure()) std::cerr << viewer->err();
    }

    void send(const std::string& command) { EXPECT_EQ(Process(folder, display + ("xdotool " + command)).wait(), 0); }
    void awaitLog(const std::string& text) {
        await(text, [&] { return viewer->err().find(text) != std::string::npos; });
    }
    /// Sends `command`, and then takes a screenshot.
    Picture after(const std::string& command) {
        send(command + " key F2");
        const std::string name = "chunk-viewer-" + std::to_string(++screenshots) + ".png";
        awaitLog(name);
        return Picture(folder / name);
    }

    std::optional<Process> server;
    std::optional<Process> viewer;
    Words display;
    int screenshots = 0;
};

TEST_F(WindowTest, KeysMouseAndPanelDoWhatTheHelpSays) {
    constexpr double kSame = 0.001;  // Ties in depth may go either way.
    constexpr double kOther = 0.02;
    const Picture first = after("mousemove 500 300");
    ASSERT_EQ(first.width, 640);

    for (const char* key : {"c", "c", "c", "r", "r", "r", "h", "h"}) {
        EXPECT_LT(after("key " + std::string(key)).difference(first), kSame) << key;
    }
    const Picture byPhase = after("key v");
    EXPECT_GT(byPhase.difference(first), kOther);
    EXPECT_GT(after("key v").difference(byPhase), kOther) << "by cluster";
    EXPECT_LT(after("key v v").difference(first), kSame);
    EXPECT_GT(after("key p").difference(first), kOther) << "the pyramid";
    EXPECT_LT(after("key p").difference(first), kSame);

    // The first click captures the mouse. Building a block and breaking it again restores the picture.
    const Picture built = after("click 1 key 3 click 3");
    awaitLog("Placed bricks at");
    EXPECT_GT(built.difference(first), 0.0);
    EXPECT_LT(after("click 1").difference(first), built.difference(first) / 10);
    awaitLog("Broke bricks at");

    const Picture turned = after("mousemove_relative 60 0");
    EXPECT_GT(turned.difference(first), kOther);
    const Picture moved = after("keydown s sleep 0.3 keyup s");
    EXPECT_GT(moved.difference(turned), kOther);

    // Frozen while it looks away, the culler keeps nothing, so the steps are missing when the user turns back.
    after("mousemove_relative 0 -180 sleep 0.2 mousemove_relative 0 -180 sleep 0.2 mousemove_relative 0 -180");
    after("key f");
    const Picture frozen =
        after("mousemove_relative 0 180 sleep 0.2 mousemove_relative 0 180 sleep 0.2 mousemove_relative 0 180");
    const Picture thawed = after("key f");
    EXPECT_GT(frozen.difference(thawed), kOther);

    if (HAS_PANEL) {
        // Escape frees the mouse for the panel's screenshot button. That puts the pointer back where it was
        // captured, so the pointer is moved only afterwards.
        after("key Escape");
        after("mousemove 60 262");
        send("mousedown 1 sleep 0.5 mouseup 1");
        awaitLog("chunk-viewer-" + std::to_string(screenshots + 1) + ".png");
    } else {
        awaitLog("Freeze the culling camera");
        send("search --name chunk-viewer.*full,.forward,.plain");
    }

    send("key F10");
    EXPECT_EQ(viewer->wait(), 0);
}

}  // namespace
}  // namespace viewer::test
