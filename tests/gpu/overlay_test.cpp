// A MeshStore's face with the corners of an earlier one stays on top of it, which depth alone cannot show.
#include "support/fixtures.hpp"

#include <algorithm>

namespace terracull::test {
namespace {

using Overlays = GpuTest;

/// Gives faces an overlay in turn at once, at the end of their pass, in the last pass, in all of those, and none.
void setWithOverlays(MeshScene& scene, const SectionPos& pos, const std::vector<Face>& bases) {
    ChunkFaces faces(scene.setup().passCount);
    std::vector<Face> later;
    for (std::size_t i = 0; i < bases.size(); ++i) {
        const std::size_t turn = i % 5;
        faces[0].push_back(bases[i]);
        if (turn == 0 || turn == 3) faces[0].push_back(bases[i]);
        if (turn == 1 || turn == 3) later.push_back(bases[i]);
        if (turn == 2 || turn == 3) faces[faces.size() > 3 ? faces.size() - 1 : 1].push_back(bases[i]);
    }
    faces[0].insert(faces[0].end(), later.rbegin(), later.rend());
    scene.setFaces(sectionKey(pos), originOf(pos), faces);
}

void loadWithOverlays(MeshScene& scene) {
    Random random(5);
    const World world = hills(1);
    for (const SectionPos& pos : world.sections()) {
        const SectionMesh mesh = world.mesh(pos);
        std::vector<Face> bases = pos.y == 0 ? randomModels(random) : std::vector<Face>();
        for (const Quad quad : mesh.layer(Layer::Solid).quads) bases.push_back(faceOf(quad, {}));
        setWithOverlays(scene, pos, bases);
    }
}

bool showsAnOverlay(const MeshScene& scene, const glm::vec4& colour) {
    if (colour.x == 0) return false;
    const auto& corners = scene.chunkAt(colour).corners;
    const auto own = corners.begin() + static_cast<std::ptrdiff_t>(colour.y);
    return std::find(corners.begin(), own, *own) != own;
}

/// The samples that show another face of the same corners than plain draws do.
std::size_t coveredOverlays(const MeshScene& scene, const Image& got, const Image& wanted) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < got.colour.size(); ++i) {
        const glm::vec4& a = got.colour[i];
        const glm::vec4& b = wanted.colour[i];
        if (a.x == 0 || a.x != b.x || a.y == b.y) continue;
        const auto& corners = scene.chunkAt(a).corners;
        count += corners[static_cast<std::size_t>(a.y)] == corners[static_cast<std::size_t>(b.y)] ? 1 : 0;
    }
    return count;
}

TEST_F(Overlays, StayOnTopInEveryFrameAtEveryBudget) {
    for (const MeshSetup& setup : {kOldFashioned, kSignedBytes, kWorldTriangles, kPagedBytes}) {
        MeshScene& scene = meshScene(setup);
        loadWithOverlays(scene);
        std::size_t shown = 0;
        for (const std::uint32_t budget : {0U, 1U, 40U, 700U, 1U << 16}) {
            Random random(budget);
            View view = scene.createView({.quadBudget = budget});
            Pose pose;
            // Long enough for every cluster to be reviewed, which is when a base and its overlay might part.
            for (int step = 0; step < (budget < 700 ? 5 : 14); ++step) {
                SCOPED_TRACE(testing::Message() << setup.name << ", budget " << budget << ", step " << step);
                if (step % 11 == 0 || step == 3) pose = lookAt(random.point({-24, 9, -24}, {24, 22, 24}), {0, 0, 0});
                pose.eye.x += 0.4;
                pose.yaw += 3;
                const Shot shot{makeCamera(pose, {}, {0, 0, 64, 48})};
                const Image got = scene.renderCulled(view, shot).image;
                const Image wanted = scene.renderUnculled(view, shot).image;
                EXPECT_EQ(coveredOverlays(scene, got, wanted), 0U);
                shown += showsAnOverlay(scene, got.colour[got.colour.size() / 2 + 32]) ? 1 : 0;
            }
        }
        EXPECT_GT(shown, 10U);
    }
}

TEST_F(Overlays, ThatAreTranslucentBlendInTheirOrder) {
    MeshScene& scene = meshScene();
    const Face pane = boxFaces({8, 2, 2}, {9, 12, 12})[static_cast<int>(Facing::NegX)];
    Face tilted = pane;
    tilted.corners[2].x = tilted.corners[3].x = 8.4F;
    for (Face face : {pane, tilted}) {
        std::vector<Face> layers;
        float blend = 0;
        for (const std::uint32_t data : {kGlass, kWater, kRedGlass}) {
            face.data = data;
            layers.push_back(face);
            blend = blend * kLayerTransmission + layerValue(data, 0, 8);
        }
        scene.setFaces(1, {}, {{}, {}, layers});
        View view = scene.createView();
        for (const glm::dvec3 eye : {glm::dvec3(-9, 7, 7), {3, 20, -6}, {3, -6, 20}}) {
            const Frame frame = scene.exact(view, {makeCamera(lookAt(eye, {8, 7, 6}), {}, {0, 0, 9, 9})});
            EXPECT_FLOAT_EQ(frame.image.colour[40].z, blend);
        }
    }
}

}  // namespace
}  // namespace terracull::test
