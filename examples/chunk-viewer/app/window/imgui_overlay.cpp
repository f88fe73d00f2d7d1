#include "app/window/controls.hpp"
#include "app/window/overlay.hpp"

#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <algorithm>

namespace viewer::overlay {
namespace {

constexpr float kMarginPixels = 8.0F;
constexpr float kWidthPixels = 290.0F;
constexpr ImGuiWindowFlags kFitted = ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing;

void drawFrameTimes(const Readings& readings) {
    const auto& times = readings.frameMs;
    ImGui::Text("%.1f ms a frame", times.back());
    ImGui::PlotLines("##frames", times.data(), static_cast<int>(times.size()), 0, nullptr, 0.0F,
                     1.2F * std::ranges::max(times), {kWidthPixels, 40.0F});
}

void drawCounts(const Readings& readings) {
    if (!ImGui::BeginTable("stages", 4, ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingStretchProp, {kWidthPixels, 0})) {
        return;
    }
    for (const char* title : {"Left after", "solid", "cutout", "sorted"}) ImGui::TableSetupColumn(title);
    ImGui::TableHeadersRow();
    const auto row = [&](const char* title, const auto& count) {
        ImGui::TableNextColumn();
        ImGui::TextUnformatted(title);
        for (std::size_t pass = 0; pass < readings.passes.size(); ++pass) {
            ImGui::TableNextColumn();
            ImGui::TextUnformatted(std::to_string(count(pass)).c_str());
        }
    };
    using Stats = terracull::PassStats;
    const auto stage = [&](const char* title, std::array<std::uint32_t, 2> Stats::*member) {
        row(title, [&](std::size_t pass) {
            const auto& phases = readings.passes[pass].*member;
            return phases[0] + phases[1];
        });
    };
    stage("groups", &Stats::groups);
    stage("sections", &Stats::sections);
    stage("clusters", &Stats::clusters);
    stage("quads", &Stats::primitives);
    row(" late", [&](std::size_t pass) { return readings.passes[pass].primitives[1]; });
    row(" resident", [&](std::size_t pass) { return readings.terrain.quads[pass]; });
    ImGui::EndTable();
}

template <std::size_t Count>
void drawChoice(const char* label, int& index, const std::array<const char*, Count>& names) {
    ImGui::Combo(label, &index, names.data(), static_cast<int>(Count));
}

void drawSwitches(Switches& switches) {
    ImGui::PushItemWidth(kWidthPixels / 2.0F);
    drawChoice("Culling (C)", switches.strategy, kLiveStrategies);
    drawChoice("Render path (R)", switches.path, kPathNames);
    drawChoice("Colouring (V)", switches.shading, kShadingNames);
    drawChoice("Block (1 to 6)", switches.block, kPlaceableBlocks);
    if (switches.lodPixels > 0.0F) {
        ImGui::SliderFloat("Pixels a cell", &switches.lodPixels, 1.0F, 64.0F, "%.1f",
                           ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    }
    ImGui::Checkbox("Freeze (F)", &switches.frozen);
    ImGui::SameLine();
    ImGui::Checkbox("Shadows (L)", &switches.shadows);
    ImGui::SameLine();
    ImGui::Checkbox("Light (B)", &switches.savedLight);
    ImGui::Checkbox("Pyramid (P)", &switches.pyramid);
    if (switches.pyramid) {
        ImGui::SameLine();
        ImGui::SliderInt("##level", &switches.pyramidLevel, 0, kPyramidLevels - 1, "level %d",
                         ImGuiSliderFlags_AlwaysClamp);
    }
    if (ImGui::Button("Screenshot (F2)")) switches.screenshot = true;
    ImGui::SameLine();
    if (ImGui::Button("Help (H)")) switches.help = !switches.help;
    ImGui::PopItemWidth();
}

void drawPanel(Switches& switches, const Readings& readings) {
    ImGui::SetNextWindowPos({kMarginPixels, kMarginPixels}, ImGuiCond_FirstUseEver);
    if (ImGui::Begin("terracull", nullptr, kFitted)) {
        drawFrameTimes(readings);
        drawSwitches(switches);
        drawCounts(readings);
        ImGui::Text("%d sections, %d loads to go", static_cast<int>(readings.terrain.sections),
                    static_cast<int>(readings.pendingLoads));
        ImGui::Text("%.0f MiB on the GPU, %.0f MiB of RAM", readings.memory.gpuMib, readings.memory.ramMib);
        ImGui::Text("Eye %.1f, %.1f, %.1f", readings.eye.x, readings.eye.y, readings.eye.z);
        ImGui::PushTextWrapPos(kWidthPixels);
        ImGui::TextUnformatted(readings.message.c_str());
        ImGui::PopTextWrapPos();
    }
    ImGui::End();
}

}  // namespace

void open(GLFWwindow* window) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    // Its callbacks pass events on to those that are already set.
    ImGui_ImplGlfw_InitForOpenGL(window, true);
    ImGui_ImplOpenGL3_Init("#version 450");
}

void close() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

bool wantsKeys() {
    return ImGui::GetIO().WantTextInput;
}

bool wantsMouse() {
    return ImGui::GetIO().WantCaptureMouse;
}

void ignoreMouse(bool ignore) {
    ImGuiConfigFlags& flags = ImGui::GetIO().ConfigFlags;
    flags = ignore ? flags | ImGuiConfigFlags_NoMouse : flags & ~ImGuiConfigFlags_NoMouse;
}

void draw(GLFWwindow* /*window*/, Switches& switches, const Readings& readings) {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    if (switches.panel) drawPanel(switches, readings);
    if (switches.help) {
        ImGui::SetNextWindowPos({size.x - kMarginPixels, kMarginPixels}, ImGuiCond_Always, {1.0F, 0.0F});
        if (ImGui::Begin("Keys", &switches.help, kFitted)) ImGui::TextUnformatted(kKeyHelp);
        ImGui::End();
    }
    if (readings.aiming) ImGui::GetBackgroundDrawList()->AddCircle({size.x / 2, size.y / 2}, 3.0F, IM_COL32_WHITE);
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace viewer::overlay
