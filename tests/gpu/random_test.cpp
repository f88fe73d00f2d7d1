// Random worlds, edits, cameras and settings, each frame compared with the unculled one. See docs/testing.md.
#include "support/fixtures.hpp"
#include "support/looks.hpp"

#include <glm/geometric.hpp>

#include <cmath>
#include <cstdlib>
#include <iostream>

namespace terracull::test {
namespace {

constexpr int kFramesPerSeed = 25;
constexpr int kRootLevel = kWithLevels.maxLevel;

std::uint64_t setting(const char* variable, std::uint64_t fallback) {
    const char* text = std::getenv(variable);
    return text != nullptr ? std::stoull(text) : fallback;
}

enum class Theme { Plain, Looks, MeshStore };

/// Everything that follows from one seed.
class Episode {
public:
    Episode(std::uint64_t seed, Theme theme)
        : random_(seed),
          scene_(theme == Theme::Plain   ? chooseScene()
                 : theme == Theme::Looks ? chooseLookScene(seed)
                                         : chooseMeshScene(seed)) {
        if (meshes_ != nullptr && !meshes_->setup().chunkRelative()) {
            const double most = random_.pick({0.0, 4e3, 4e3, 6e4, 1e6, 1e6}) / 64;
            shift_ = glm::ivec3(random_.point({-most, -most / 100, -most}, {most, most / 100, most})) * 64;
        } else if (random_.chance(0.3)) {
            shift_ = glm::ivec3(random_.point({-4.6e5, -7e3, -4.6e5}, {4.6e5, 7e3, 4.6e5})) * 64;
        }
        extent_ = random_.pick({12, 24, 24, 40, 90});
        const int reach = std::min(extent_, 40);
        if (random_.chance(0.6)) world_.fill({-reach, -3, -reach}, {reach, random_.between(-3, 0), reach}, kStone);
        for (int count = random_.between(5, 45); count > 0; --count) editWorld();
        upload();
        if (meshes_ != nullptr) {
            for (int count = random_.between(0, 8); count > 0; --count) editMeshes();
        }
        for (int count = random_.between(1, 2); count > 0; --count) {
            observers_.push_back({scene_.createView(randomSettings())});
            changePose(observers_.back());
            changeLens(observers_.back());
            changeTarget(observers_.back());
        }
    }

    Frame step() {
        if (random_.chance(0.2)) {
            editWorld();
            upload();
        }
        if (random_.chance(0.05)) removeSection();
        if (meshes_ != nullptr && random_.chance(0.15)) editMeshes();
        Observer& observer = observers_[random_.next() % observers_.size()];
        if (random_.chance(0.05)) observer.view.setSettings(randomSettings());
        if (random_.chance(0.1)) changeLens(observer);
        if (random_.chance(0.07)) changeTarget(observer);
        if (random_.chance(0.25)) {
            changePose(observer);
        } else if (random_.chance(0.7)) {
            observer.pose.yaw += random_.real(-8, 8);
            observer.pose.eye[random_.between(0, 2)] += random_.pick({-1.0, 1.0, random_.real(-1, 1)});
        }
        Pose pose = observer.pose;
        pose.eye += glm::dvec3(shift_);
        observer.shot.camera = makeCamera(pose, observer.lens, observer.viewport);
        observer.shot.sway = padding_;
        describe(observer);
        Frame frame = scene_.compare(observer.view, observer.shot);
        guessed = finishedReport(observer.view).sectionsGuessed != 0;
        return frame;
    }

    bool guessed = false;  ///< In the last step.

    [[nodiscard]] std::string description() const { return sceneText_ + "\n" + frameText_; }

private:
    struct Observer {
        View view;
        Pose pose = {};
        Lens lens = {};
        Viewport viewport = {};
        Shot shot = {};
    };

    Scene& chooseScene() {
        if (random_.chance(0.6)) {
            const int kind = random_.pick({0, 0, 0, 1, 1, 2, 3, 3, 4});
            const std::array<TerrainSetup, 5> setups{
                {{}, kPagedWithoutCount, {.submission = Submission::Immediate}, kWithLevels, {.padding = 0.5F}}};
            levels_ = setups[kind].maxLevel > 0;
            padding_ = setups[kind].padding;
            sceneText_ = "Terrain, setup " + std::to_string(kind);
            return terrainScene(setups[kind]);
        }
        const HostSetup setup{
            .indexing = random_.pick({Indexing::None, Indexing::Shared, Indexing::Own}),
            .indexBits = random_.pick({16, 32}),
            .submission = random_.pick({Submission::Retained, Submission::Retained, Submission::Immediate}),
            .drawDataByAttribute = random_.chance(0.5),
            .groupByFacing = random_.chance(0.8),
            .sectionSize = random_.pick<glm::ivec3>({{16, 16, 16}, {16, 16, 16}, {32, 32, 32}, {16, 256, 16}}),
            .buffers = random_.pick({1U, 3U})};
        const bool indirectCount = random_.chance(0.6);
        sceneText_ = (testing::Message() << "host meshes, indexing " << static_cast<int>(setup.indexing)
                                         << ", submission " << static_cast<int>(setup.submission) << ", cell height "
                                         << setup.sectionSize.y << ", indirect count " << indirectCount)
                         .GetString();
        return hostScene(setup, indirectCount);
    }

    Scene& chooseLookScene(std::uint64_t seed) {
        const TerrainSetup setup =
            seed % 3 != 0 ? kWithLooks : TerrainSetup{.maxLevel = kRootLevel, .pageBytes = 65536, .looks = true};
        levels_ = setup.maxLevel > 0;
        padding_ = setup.padding;
        sceneText_ = levels_ ? "Terrain with looks and levels" : "Terrain with looks that move";
        looks_ = &terrainScene(setup);
        return *looks_;
    }

    // In turn, so that a short run has them all.
    Scene& chooseMeshScene(std::uint64_t seed) {
        const MeshSetup& setup = kMeshSetups[seed % kMeshSetups.size()];
        padding_ = setup.padding;
        sceneText_ = "MeshStore, " + std::string(setup.name);
        meshes_ = &meshScene(setup);
        return *meshes_;
    }

    /// Hides or shows a chunk, or sets one of a few that hold models or smooth ground, and overlap the others.
    void editMeshes() {
        const std::vector<std::uint64_t> keys = meshes_->keys();
        if (!keys.empty() && random_.chance(0.2)) {
            const std::uint64_t key = keys[random_.next() % keys.size()];
            meshes_->setHidden(key, random_.chance(0.7));
            return;
        }
        const glm::ivec3 origin(random_.point(glm::dvec3(-extent_, -12, -extent_), {extent_ - 8, 0, extent_ - 8}));
        const int pass = random_.pick({0, 0, 1});
        ChunkFaces faces(2);
        faces[pass] = random_.chance(0.3) ? marchCubes(smoothHills, origin, glm::ivec3(20)) : randomModels(random_);
        meshes_->setFaces(UINT64_MAX - random_.between(0, 5), origin + shift_, faces);
    }

    ViewSettings randomSettings() {
        return {.occlusion = random_.chance(0.93),
                .keepBackFaces = random_.chance(0.07),
                .bypassFrustum = random_.chance(0.05),
                .quadBudget = random_.pick({0U, 1U, 17U, 200U, 1U << 14, 1U << 14, 1U << 14, 1U << 14}),
                .lodPixels = levels_ ? random_.pick({0.0F, 2.0F, 6.0F, 20.0F}) : 0.0F};
    }

    void editWorld() {
        const glm::ivec3 low(random_.point(glm::dvec3(-extent_, -extent_ / 2, -extent_), {extent_, 12, extent_}));
        BlockId block =
            random_.pick({kAir, kAir, kStone, kStone, kStone, kDirt, kLeaves, kGrate, kPlant, kRamp, kWater, kGlass});
        if (looks_ != nullptr && random_.chance(0.6)) {
            block = random_.pick({kTurf, kTurf, kReed, kFoliage, kBoulder, kLava, kSea, kStream, kWeed});
        }
        if (random_.chance(0.3) || lookPalette().materials[block].form == Material::Form::Shapes) {
            for (int count = 0; count < 12; ++count) {
                world_.set(low + glm::ivec3(random_.point(glm::dvec3(0), glm::dvec3(7))), block);
            }
            return;
        }
        glm::ivec3 size(random_.point(glm::dvec3(0), glm::dvec3(block >= kLeaves ? 7 : 24)));
        if (random_.chance(0.6)) size[random_.between(0, 2)] = 0;
        world_.fill(low, low + size, block);
    }

    void upload() {
        if (!levels_) {
            for (const SectionPos& pos : world_.takeEdited()) setSection(pos);
            return;
        }
        // Whole families mostly, so that the walk has a choice to make; now and then a child stays missing.
        std::set<std::uint64_t> keys;
        for (SectionPos pos : world_.takeEdited()) {
            while (pos.level < kRootLevel) {
                pos = {pos.x >> 1, pos.y >> 1, pos.z >> 1, pos.level + 1};
                for (int child = 0; child < 8; ++child) keys.insert(sectionKey(childOf(pos, child)));
            }
            keys.insert(sectionKey(pos));
        }
        for (const std::uint64_t key : keys) {
            const SectionPos pos = sectionPos(key);
            if (random_.chance(0.98)) setSection(pos);
        }
    }

    void setSection(const SectionPos& pos) {
        const bool shaded = looks_ != nullptr && random_.chance(0.8);
        scene_.set(shifted(pos), shaded ? meshWithLooks(world_, pos, levels_)
                                        : meshSection(world_.cells(pos), lookPalette(), {.closed = levels_}));
        if (looks_ == nullptr || random_.chance(0.5)) return;
        std::vector<std::uint32_t> words(random_.between(0, 6));
        for (std::uint32_t& word : words) word = static_cast<std::uint32_t>(random_.next());
        looks_->terrain().setWords(shifted(pos), words);
    }

    [[nodiscard]] SectionPos shifted(const SectionPos& pos) const {
        const glm::ivec3 steps = shift_ / (kSectionSize << pos.level);
        return {pos.x + steps.x, pos.y + steps.y, pos.z + steps.z, pos.level};
    }

    void removeSection() {
        const std::vector<SectionPos> sections = world_.sections();
        if (!sections.empty()) scene_.remove(shifted(sections[random_.next() % sections.size()]));
    }

    void changePose(Observer& observer) {
        const glm::dvec3 reach(extent_ + 10.0, 20, extent_ + 10.0);
        const glm::dvec3 eye = random_.point(-reach, reach) * (random_.chance(0.1) ? 6.0 : 1.0);
        Pose& pose = observer.pose = lookAt(eye, random_.point(-reach / 3.0, reach / 3.0));
        if (random_.chance(0.3)) pose.roll = random_.real(-180, 180);
        if (random_.chance(0.25)) {
            pose.yaw = std::round(pose.yaw / 45) * 45;
            pose.pitch = random_.pick({0.0, 0.0, -45.0, -90.0, 90.0});
        }
        if (random_.chance(0.5)) return;
        for (int axis = 0; axis < 3; ++axis) {
            if (random_.chance(0.4)) continue;
            const double grid = random_.pick({1.0, 1.0, 16.0});
            const double gap = random_.chance(0.3) ? 0 : std::pow(10.0, random_.real(-5, -1));
            pose.eye[axis] = std::round(pose.eye[axis] / grid) * grid + gap * random_.pick({-1, 1});
        }
    }

    void changeLens(Observer& observer) {
        Lens& lens = observer.lens = {};
        lens.fovDegrees = random_.pick({70.0, 70.0, 90.0, random_.real(1, 170)});
        lens.nearPlane = random_.pick({0.01, 0.1, 0.1, 1.0, 5.0});
        lens.farPlane = random_.pick<double>({40, 1000, 1000, INFINITY});
        lens.clip = {random_.chance(0.5), random_.chance(0.5), random_.chance(0.3), random_.chance(0.1)};
        if (random_.chance(0.2)) {
            lens.parallelHalfHeight = random_.pick({8.0, 16.0, random_.real(2, 80)});
            lens.nearPlane = random_.pick({-200.0, 0.0, 10.0});
            lens.farPlane = random_.pick({60.0, 400.0});
        }
        if (meshes_ != nullptr && meshes_->setup().space == Space::World && lens.parallelHalfHeight == 0) {
            // Any nearer, and one float matrix could not tell the near plane from the eye.
            lens.nearPlane = std::max(lens.nearPlane, glm::length(glm::dvec3(shift_)) * 0x1p-21);
        }
        if (random_.chance(0.25)) {
            lens.jitterPixels = {random_.real(-0.5, 0.5), random_.real(-0.5, 0.5)};
            lens.shear = {random_.real(-0.4, 0.4), random_.real(-0.4, 0.4)};
            lens.bob = random_.point(glm::dvec3(-0.6), glm::dvec3(0.6));
        }
    }

    void changeTarget(Observer& observer) {
        const int longest = random_.pick({9, 70, 70, 130});
        Viewport& viewport = observer.viewport = {0, 0, random_.between(1, longest), random_.between(1, longest)};
        Shot& shot = observer.shot = {};
        if (random_.chance(0.2)) {
            viewport.x = random_.between(0, 20);
            viewport.y = random_.between(0, 20);
            shot.borderPixels = {random_.between(0, 9), random_.between(0, 9)};
        }
        shot.depthFormat = random_.pick<GLenum>({GL_DEPTH_COMPONENT16, GL_DEPTH24_STENCIL8, GL_DEPTH_COMPONENT32F});
        shot.route = random_.pick({DepthRoute::Texture, DepthRoute::Texture, DepthRoute::Texture, DepthRoute::Texture,
                                   DepthRoute::ArrayLayer, DepthRoute::FramebufferOfTextures, DepthRoute::Renderbuffer,
                                   DepthRoute::Prepass, DepthRoute::None});
        if (shot.route != DepthRoute::Renderbuffer && random_.chance(0.15)) viewport.samples = 4;
    }

    void describe(const Observer& observer) {
        const auto& [view, pose, lens, viewport, shot] = observer;
        const ViewSettings& settings = view.settings();
        testing::Message text;
        text << "eye " << pose.eye.x << ' ' << pose.eye.y << ' ' << pose.eye.z << " (x shifted by " << shift_.x
             << "), yaw " << pose.yaw << ", pitch " << pose.pitch << ", roll " << pose.roll << "\nfov "
             << lens.fovDegrees << ", parallel half height " << lens.parallelHalfHeight << ", planes " << lens.nearPlane
             << " to " << lens.farPlane << ", shear " << lens.shear.x << "\nreversed " << lens.clip.reversed
             << ", zero to one " << lens.clip.zeroToOne << ", upper left " << lens.clip.upperLeft << ", clamp "
             << lens.clip.depthClamp << "\nviewport " << viewport.x << ' ' << viewport.y << ' ' << viewport.width << 'x'
             << viewport.height << 'x' << viewport.samples << ", format " << shot.depthFormat << ", route "
             << static_cast<int>(shot.route) << "\nocclusion " << settings.occlusion << ", back faces "
             << settings.keepBackFaces << ", bypass " << settings.bypassFrustum << ", quad budget "
             << settings.quadBudget << ", lod " << settings.lodPixels;
        frameText_ = text.GetString();
    }

    Random random_;
    bool levels_ = false;
    float padding_ = 0;
    std::string sceneText_;
    std::string frameText_;
    MeshScene* meshes_ = nullptr;
    TerrainScene* looks_ = nullptr;
    Scene& scene_;
    World world_;
    int extent_ = 0;
    glm::ivec3 shift_{0};
    std::vector<Observer> observers_;
};

void runEpisodes(Theme theme) {
    const std::uint64_t firstSeed = setting("TERRACULL_RANDOM_SEED", 1);
    const std::uint64_t seeds = (setting("TERRACULL_RANDOM_FRAMES", 600) + kFramesPerSeed - 1) / kFramesPerSeed;
    std::size_t frames = 0;
    std::size_t wrong = 0;
    std::size_t explained = 0;
    std::size_t showing = 0;
    std::size_t guessed = 0;
    std::size_t drawn = 0;
    std::size_t resident = 0;
    for (std::uint64_t seed = firstSeed; seed < firstSeed + seeds; ++seed) {
        SCOPED_TRACE(testing::Message() << "TERRACULL_RANDOM_SEED=" << seed
                                        << " TERRACULL_RANDOM_FRAMES=" << kFramesPerSeed);
        ASSERT_NO_THROW({
            Episode episode(seed, theme);
            for (int step = 0; step < kFramesPerSeed; ++step) {
                const Frame frame = episode.step();
                ++frames;
                wrong += frame.wrongSamples;
                explained += frame.explainedSamples;
                showing += frame.coveredSamples > 0 ? 1 : 0;
                guessed += episode.guessed ? 1 : 0;
                drawn += frame.quadsDrawn;
                resident += frame.quadsUnculled;
                if (frame.wrongSamples == 0 && frame.mostDrawsOfOneQuad <= frame.drawsAllowed) continue;
                ADD_FAILURE() << "frame " << step << " drew " << frame.quadsDrawn << " of " << frame.quadsUnculled
                              << " quads, one of them " << frame.mostDrawsOfOneQuad << " times, and has "
                              << frame.wrongSamples << " wrong samples, " << frame.firstWrong << '\n'
                              << episode.description();
                break;
            }
        });
    }
    std::cout << frames << " frames, " << showing << " of them showing terrain and " << guessed << " with a guess; "
              << wrong << " wrong samples, and " << explained << " explained; " << drawn << " of " << resident
              << " quads drawn\n";
    // One seed alone may look at nothing, or keep everything.
    if (seeds < 10) return;
    EXPECT_GT(showing, frames / 2);
    EXPECT_GT(guessed, frames / 20);
    // Half of the views have next to no budget, and a MeshStore then draws facings that point away too. So does
    // a Terrain whose faces can turn.
    EXPECT_LT(drawn, theme != Theme::Plain ? resident / 2 : resident * 2 / 5);
}

using RandomFrames = GpuTest;

TEST_F(RandomFrames, MatchTheUnculledFrames) {
    runEpisodes(Theme::Plain);
}

TEST_F(RandomFrames, WithAGamesLookMatchTheUnculledFrames) {
    runEpisodes(Theme::Looks);
}

TEST_F(RandomFrames, OfAMeshStoreMatchPlainDraws) {
    runEpisodes(Theme::MeshStore);
}

}  // namespace
}  // namespace terracull::test
