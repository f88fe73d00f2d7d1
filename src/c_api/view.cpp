#include "c_api/handles.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace terracull::c_api {

template <>
struct Twin<TcCamera> {
    using Cpp = Camera;
    static void members(auto& c, auto& cpp, auto copy) {
        copy(c.samples, cpp.viewport.samples);
        copy(c.origin, cpp.origin);
        copy(c.clipFromOrigin, cpp.clipFromOrigin);
        copy(c.viewportX, cpp.viewport.x);
        copy(c.viewportY, cpp.viewport.y);
        copy(c.viewportWidth, cpp.viewport.width);
        copy(c.viewportHeight, cpp.viewport.height);
        copy(c.reversed, cpp.clip.reversed);
        copy(c.zeroToOne, cpp.clip.zeroToOne);
        copy(c.upperLeft, cpp.clip.upperLeft);
        copy(c.depthClamp, cpp.clip.depthClamp);
    }
};

template <>
struct Twin<TcViewSettings> {
    using Cpp = ViewSettings;
    static void members(auto& c, auto& cpp, auto copy) {
        copy(c.occlusion, cpp.occlusion);
        copy(c.keepBackFaces, cpp.keepBackFaces);
        copy(c.bypassFrustum, cpp.bypassFrustum);
        copy(c.range, cpp.range);
        copy(c.padding, cpp.padding);
        copy(c.depthBias, cpp.depthBias);
        copy(c.depthBiasSlope, cpp.depthBiasSlope);
        copy(c.maxSeenSections, cpp.maxSeenSections);
        copy(c.quadBudget, cpp.quadBudget);
        copy(c.lodPixels, cpp.lodPixels);
        copy(c.rangeShape, cpp.rangeShape, RangeShape::Square, "rangeShape");
        copy(c.upAxis, cpp.upAxis, UpAxis::X, "upAxis");
        copy(c.predict, cpp.predict);
    }
};

template <>
struct Twin<TcWorldBox> {
    using Cpp = WorldBox;
    static void members(auto& c, auto& cpp, auto copy) {
        copy(c.min, cpp.min);
        copy(c.max, cpp.max);
    }
};

template <>
struct Twin<TcPassStats> {
    using Cpp = PassStats;
    static void members(auto& c, auto& cpp, auto copy) {
        copy(c.groups, cpp.groups);
        copy(c.sections, cpp.sections);
        copy(c.clusters, cpp.clusters);
        copy(c.primitives, cpp.primitives);
    }
};

template <>
struct Twin<TcIndirectCommands> {
    using Cpp = IndirectCommands;
    static void members(auto& c, auto& cpp, auto copy) {
        copy(c.buffer, cpp.buffer);
        copy(c.offsetBytes, cpp.offsetBytes);
        copy(c.maxCount, cpp.maxCount);
        copy(c.countBuffer, cpp.countBuffer);
        copy(c.countOffsetBytes, cpp.countOffsetBytes);
    }
};

ViewSettings readSettingsOrDefaults(const TcViewSettings* settings) {
    return settings ? input(settings, "settings") : ViewSettings{};
}

IndirectCommands readCommands(const TcIndirectCommands* commands) {
    return input(commands, "commands");
}

namespace {

MultiDrawBatch batchOf(const TcView* view, TcPass pass) {
    return need(view, "view").view.batch(Pass{pass});
}

}  // namespace
}  // namespace terracull::c_api

using namespace terracull;
using namespace terracull::c_api;

TcStatus tcCameraInit(TcCamera* camera, size_t structSize) {
    return initStruct(camera, structSize, toC<TcCamera>());
}

TcStatus tcViewSettingsInit(TcViewSettings* settings, size_t structSize) {
    return initStruct(settings, structSize, toC<TcViewSettings>());
}

TcStatus tcIndirectCommandsInit(TcIndirectCommands* commands, size_t structSize) {
    return initStruct(commands, structSize, toC<TcIndirectCommands>());
}

TcStatus tcExtractFrustum(const TcCamera* camera, TcFrustum* outFrustum) {
    return guarded([&] {
        const FrustumExtractor extractor(input(camera, "camera"));
        TcFrustum frustum{};
        assign(frustum.anchor, extractor.anchor());
        assign(frustum.eye, extractor.eye());
        assign(frustum.towardViewer, extractor.towardViewer());
        assign(frustum.planes, extractor.planes());
        Output(outFrustum, "outFrustum").write(frustum);
    });
}

TcStatus tcCullerCreateView(TcCuller* culler, const TcViewSettings* settings, TcView** outView) {
    return guarded([&] {
        TcView*& out = need(outView, "outView");
        out = new TcView{cullerOf(culler).createView(readSettingsOrDefaults(settings))};
    });
}

void tcViewDestroy(TcView* view) {
    delete view;
}

TcStatus tcViewSetCamera(TcView* view, const TcCamera* camera) {
    return guarded([&] { need(view, "view").view.setCamera(input(camera, "camera")); });
}

TcStatus tcViewSetMatrix(TcView* view, const float* clipFromWorld, int32_t width, int32_t height) {
    return guarded([&] {
        const glm::dmat4 matrix(glm::make_mat4(&need(clipFromWorld, "clipFromWorld")));
        need(view, "view").view.setCamera({.clipFromOrigin = matrix, .viewport = {.width = width, .height = height}});
    });
}

TcStatus tcViewSetSettings(TcView* view, const TcViewSettings* settings) {
    return guarded([&] { need(view, "view").view.setSettings(input(settings, "settings")); });
}

TcStatus tcViewGetSettings(const TcView* view, TcViewSettings* outSettings) {
    return guarded(
        [&] { Output(outSettings, "outSettings").write(toC<TcViewSettings>(need(view, "view").view.settings())); });
}

TcStatus tcViewFollowLevels(TcView* view, const TcView* leader) {
    return guarded([&] { need(view, "view").view.followLevels(need(leader, "leader").view); });
}

TcStatus tcViewSetBoxes(TcView* view, const TcWorldBox* boxes, size_t count) {
    return guarded([&] {
        TcView& handle = need(view, "view");
        handle.boxes.clear();
        for (const TcWorldBox& box : needArray(boxes, count, "boxes")) handle.boxes.push_back(toCpp(box));
        handle.view.setBoxes(handle.boxes);
    });
}

TcStatus tcViewBeginPrepass(TcView* view, uint32_t* outFramebuffer) {
    return guarded([&] {
        uint32_t& out = need(outFramebuffer, "outFramebuffer");
        out = need(view, "view").view.beginPrepass();
    });
}

TcStatus tcViewFrame(const TcView* view, uint64_t* outFrame) {
    return guarded([&] { need(outFrame, "outFrame") = need(view, "view").view.frame(); });
}

TcStatus tcViewReport(TcView* view, TcViewReport* outReport) {
    return guarded([&] {
        const Output out(outReport, "outReport");
        TcView& handle = need(view, "view");
        const ViewReport& report = handle.view.report();
        handle.passStats = report.passes;
        handle.boxesVisible = report.boxesVisible;
        handle.sectionsSeen.clear();
        for (const SeenSection& seen : report.sectionsSeen) {
            handle.sectionsSeen.push_back({.key = seen.key, .pass = static_cast<TcPass>(seen.pass)});
        }
        out.write({.frame = report.frame,
                   .boxesVisible = handle.boxesVisible.data(),
                   .boxCount = handle.boxesVisible.size(),
                   .sectionsSeen = handle.sectionsSeen.data(),
                   .seenCount = handle.sectionsSeen.size(),
                   .sectionsGuessed = report.sectionsGuessed,
                   .facesGuessed = report.facesGuessed});
    });
}

TcStatus tcViewPassStats(const TcView* view, TcPass pass, TcPassStats* outStats) {
    return guarded([&] {
        if (pass >= kMaxPasses) failEnum("pass", pass, kMaxPasses - 1);
        Output(outStats, "outStats").write(toC<TcPassStats>(need(view, "view").passStats[pass]));
    });
}

TcStatus tcViewMemory(const TcView* view, TcViewMemory* outMemory) {
    return guarded([&] {
        const ViewMemory memory = need(view, "view").view.memory();
        Output(outMemory, "outMemory")
            .write({.tableBytes = memory.tableBytes, .depthBytes = memory.depthBytes, .listBytes = memory.listBytes});
    });
}

TcStatus tcViewPyramidTexture(const TcView* view, uint32_t* outTexture) {
    return guarded([&] { need(outTexture, "outTexture") = need(view, "view").view.pyramidTexture(); });
}

TcStatus tcBatchDraw(const TcView* view, TcPass pass, TcPhase phase, uint32_t part) {
    return guarded([&] { batchOf(view, pass).draw(phaseOf(phase), part); });
}

TcStatus tcBatchCommands(const TcView* view, TcPass pass, TcPhase phase, uint32_t part,
                         TcIndirectCommands* outCommands) {
    return guarded([&] {
        const Output out(outCommands, "outCommands");
        out.write(toC<TcIndirectCommands>(batchOf(view, pass).commands(phaseOf(phase), part)));
    });
}

TcStatus tcBatchLargestElementCount(const TcView* view, TcPass pass, uint32_t* outCount) {
    return guarded([&] { need(outCount, "outCount") = batchOf(view, pass).largestElementCount(); });
}
