// A host of a Streamer, over flat ground whose pixels tell the level that they are drawn at.
#pragma once

#include "support/fixtures.hpp"
#include "support/looks.hpp"

#include <terracull/streamer.hpp>

#include <algorithm>
#include <set>

namespace terracull::test {

inline constexpr StreamerDesc kFlatWorld{.minSection = {-(1 << 21), -1, -(1 << 21)},
                                         .maxSection = {1 << 20, 3, 1 << 20}};

inline StreamerDesc flatWorld(double rangeBlocks, double detailBlocks, std::uint32_t keepFrames = 600) {
    StreamerDesc desc = kFlatWorld;
    desc.rangeBlocks = rangeBlocks;
    desc.detailBlocks = detailBlocks;
    desc.keepFrames = keepFrames;
    return desc;
}

/// A host whose ground lies at y = 0. A pixel of it has the level + 1, and the version of the world that it was made
/// of.
class FlatHost {
public:
    FlatHost(const TerrainDesc& terrainDesc, const StreamerDesc& desc, float lodPixels = 4)
        : painter(terrainDesc, "paint = vec4(c.level + 1u, c.data, 0, 0);"),
          terrain(painter.terrain),
          view(terrain.createView({.lodPixels = lodPixels})),
          streamer(terrain, desc) {}

    [[nodiscard]] SectionMesh meshOf(const SectionPos& pos) const {
        std::vector<Quad> quads;
        for (int i = 0; i < 64 && hasGround && pos.y == -1; ++i) {
            quads.push_back(packQuad({.cell = {i / 8 * 2, 15, i % 8 * 2}, .width = 2, .height = 2, .data = version}));
        }
        if (holdsBlock(pos)) quads.push_back(packQuad({.cell = *block >> pos.level & 15, .data = kBlock}));
        return SectionMesh({quads, {}, {}});
    }
    [[nodiscard]] bool holdsBlock(const SectionPos& pos) const {
        return block && (*block >> (4 + pos.level)) == glm::ivec3(pos.x, pos.y, pos.z);
    }
    bool make(const SectionTask& task) {
        return streamer.deliver(task, meshOf(task.pos), task.pos.y != -1 && !holdsBlock(task.pos));
    }

    /// Its tasks are left in `tasks`.
    StreamStep ask(const Pose& pose) {
        camera = makeCamera(pose, {.farPlane = 20000}, {0, 0, 96, 64});
        view.setCamera(camera);
        const StreamStep step = streamer.update(view);
        tasks.assign(step.make.begin(), step.make.end());
        for (const SectionPos& pos : step.drop) EXPECT_EQ(known.erase(sectionKey(pos)), 1U);
        for (const SectionTask& task : tasks) known.insert(sectionKey(task.pos));
        made += tasks.size();
        return step;
    }
    void draw() {
        image = painter.paint(view, camera);
        glFinish();
    }
    StreamStep frame(const Pose& pose) {
        const StreamStep step = ask(pose);
        for (const SectionTask& task : tasks) EXPECT_TRUE(make(task));
        draw();
        return step;
    }
    /// Until nothing has been pending for a few frames.
    StreamStep settle(const Pose& pose) {
        StreamStep step;
        for (int frames = 0, quiet = 0; quiet < 3; ++frames) {
            step = frame(pose);
            quiet = step.pending == 0 ? quiet + 1 : 0;
            if (frames == 300) throw std::runtime_error("it never came to rest");
        }
        return step;
    }

    /// Pixels that look at the ground within `blocks` and show none.
    [[nodiscard]] std::size_t holes(double blocks) const {
        std::size_t count = 0;
        for (std::size_t pixel = 0; pixel < image.colour.size(); ++pixel) {
            const glm::dvec2 centre = glm::dvec2(pixel % 96, pixel / 96) + 0.5;
            const glm::dvec3 start = unproject(camera, centre, 0);
            const glm::dvec3 way = unproject(camera, centre, 0.5) - start;
            const glm::dvec3 toGround = -way * (start.y / way.y);
            const bool inRange = way.y < 0 && std::hypot(toGround.x, toGround.z) < blocks;
            count += inRange && image.colour[pixel].x == 0 ? 1 : 0;
        }
        return count;
    }
    [[nodiscard]] std::size_t pixelsOfVersion(std::uint32_t which) const {
        return std::ranges::count_if(
            image.colour, [&](const glm::vec4& paint) { return paint.x != 0 && std::lround(paint.y) == which; });
    }

    Painter painter;
    Terrain& terrain;
    View view;
    Streamer streamer;
    std::uint32_t version = 0;
    bool hasGround = true;
    static constexpr std::uint32_t kBlock = 99;
    std::optional<glm::ivec3> block;  ///< Its top shows at every level, as version kBlock.
    std::vector<SectionTask> tasks;
    std::set<std::uint64_t> known;  ///< Asked for, and not dropped since.
    std::size_t made = 0;
    Camera camera;
    Image image;
};

inline const Pose kOverTheGround{{5, 6, 7}, 0, -20};

}  // namespace terracull::test
