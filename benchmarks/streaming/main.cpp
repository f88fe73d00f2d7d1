// Streams a world in under five views, walks, cuts the radius and unloads, and counts what that asks of the driver.
// The views are a player's at 1920x1080 and four shadow cascades. They draw depth alone, with opaque leaves.
#include "mesh/vertices.hpp"
#include "stores.hpp"
#include "support/memory_ledger.hpp"
#include "world/world.hpp"

#include <glad/gl.h>
#include <headless_context.h>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>
#include <cstdio>
#include <map>

namespace benchmarks {
namespace {

using namespace terracull;

constexpr int kRadiusColumns = 32;
constexpr int kCutRadiusColumns = 8;
constexpr int kWalkedColumns = 16;
constexpr int kColumnsInAStep = 8;  // Over 4 MiB of quads, which land in the holes of those that leave.
constexpr int kFramesToStreamIn = 100;
constexpr int kFramesAfterCut = 300;
constexpr std::size_t kUploadBytes = std::size_t{4} << 20;
constexpr glm::ivec2 kWindow{1920, 1080};
constexpr int kCascadeSide = 1024;
constexpr double kMebibyte = 1 << 20;

double ratio(std::size_t a, std::size_t b) {
    return static_cast<double>(a) / static_cast<double>(b);
}

class Run {
public:
    Run(const std::filesystem::path& path, bool ofVertices, std::size_t budgetBytes)
        : world_({.path = path, .tile = true}),
          eye_(world_.viewpoint().eye),
          faceBytes_(ofVertices ? viewer::kFaceVertices * sizeof(viewer::MeshVertex) : sizeof(Quad)) {
        // Shapes are registered as their blocks are met.
        forEachColumn(kRadiusColumns + kWalkedColumns, [&](int x, int z) {
            if (std::abs(z - centre().y) <= kRadiusColumns && x >= centre().x - kRadiusColumns) meshColumn(x, z);
        });
        store_ = makeStreamedStore(ofVertices, {.loadGl = test::spiedLoader()}, world_.blocks().palette().shapes,
                                   budgetBytes);
        for (int i = 0; i < 5; ++i) views_.push_back(store_->culler().createView());
        glCreateTextures(GL_TEXTURE_2D, 1, &depth_);
        glTextureStorage2D(depth_, 1, GL_DEPTH_COMPONENT32F, kWindow.x, kWindow.y);
        GLuint framebuffer = 0;
        glCreateFramebuffers(1, &framebuffer);
        glNamedFramebufferTexture(framebuffer, GL_DEPTH_ATTACHMENT, depth_, 0);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
        glEnable(GL_DEPTH_TEST);
    }

    void measure() {
        std::size_t uploads = 0;
        forEachColumn(kRadiusColumns, [&](int x, int z) {
            for (const SectionUpdate& update : meshes_.at({x, z}))
                uploads += update.mesh ? update.mesh->quadCount() * faceBytes_ : 0;
        });
        uploadBytes_ = uploads / kFramesToStreamIn;
        follow(kRadiusColumns);
        uploadBytes_ = kUploadBytes;
        mostCopies_ = 0;
        const auto print = [](const char* what, double value) { std::printf("%-58s %8.2f\n", what, value); };
        print("World, MiB", static_cast<double>(store_->memory().liveBytes) / kMebibyte);
        print("Allocated while it streams in, over its size", ratio(allocatedBytes_, store_->memory().liveBytes));
        for (int i = 0; i < 8; ++i) frame();
        const ViewMemory view = views_[0].memory();
        print("Bytes a face: reserved by the store", ratio(store_->memory().reservedBytes, store_->faces()));
        print("  the player's lists", ratio(view.listBytes, store_->faces()));
        print("  all, with that one view",
              ratio(store_->memory().reservedBytes + view.tableBytes + view.depthBytes + view.listBytes,
                    store_->faces()));

        for (int i = 0; i < kWalkedColumns; i += kColumnsInAStep) {
            eye_.x += kColumnsInAStep * kSectionSize;
            follow(kRadiusColumns);
        }
        print("Reserved over live: after the walk", ratio(store_->memory().reservedBytes, store_->memory().liveBytes));
        follow(kCutRadiusColumns);
        int lastOverTwo = 0;
        for (int i = 1; i <= kFramesAfterCut; ++i) {
            frame();
            if (store_->memory().reservedBytes > 2 * store_->memory().liveBytes) lastOverTwo = i;
        }
        print("  300 frames after the cut", ratio(store_->memory().reservedBytes, store_->memory().liveBytes));
        print("  frames until it is at most 2", lastOverTwo + 1);
        follow(-1);
        print("Pages, MiB: at their peak", static_cast<double>(ledger_.mostPageBytes()) / kMebibyte);
        print("  once unloaded", static_cast<double>(ledger_.pageBytes()) / kMebibyte);
        print("The most that one call copied beyond uploads, MiB", static_cast<double>(mostMovedBytes_) / kMebibyte);
        print("The most copy calls in commit() and the next cullEarly()", static_cast<double>(mostCopies_));
    }

private:
    using Column = std::pair<int, int>;

    [[nodiscard]] glm::ivec2 centre() const { return glm::floor(glm::dvec2(eye_.x, eye_.z) / double{kSectionSize}); }

    /// Nearest first.
    template <typename Use>
    void forEachColumn(int radius, Use use) const {
        for (int ring = 0; ring <= radius; ++ring) {
            for (int z = -ring; z <= ring; ++z) {
                for (int x = -ring; x <= ring; x += std::abs(z) == ring ? 1 : 2 * ring)
                    use(centre().x + x, centre().y + z);
            }
        }
    }

    void meshColumn(int x, int z) {
        std::vector<SectionUpdate>& column = meshes_[{x, z}];
        const auto span = world_.columnSpan(x, z);
        if (!span) return;
        SectionCells cells;
        for (int y = span->min; y <= span->max; ++y) {
            if (world_.fill({x, y, z}, cells) != viewer::Content::Surface) continue;
            column.push_back({{x, y, z}, meshSection(cells, world_.blocks().palette())});
        }
    }

    /// Unloads what is beyond the radius, and draws frames until all within it has arrived.
    void follow(int radius) {
        std::erase_if(loaded_, [&](const auto& column) {
            if (std::max(std::abs(column.first.first - centre().x), std::abs(column.first.second - centre().y)) <=
                radius)
                return false;
            std::vector<SectionUpdate> removals;
            for (const SectionUpdate& update : *column.second) removals.push_back({update.pos});
            store_->enqueue(std::move(removals));
            return true;
        });
        forEachColumn(radius, [&](int x, int z) {
            if (loaded_.try_emplace({x, z}, &meshes_.at({x, z})).second) store_->enqueue(meshes_.at({x, z}));
        });
        while (frame() != 0) {
        }
    }

    [[nodiscard]] Camera cameraOf(std::size_t view) const {
        const glm::dvec3 up(0, 1, 0);
        if (view == 0) {
            const glm::dvec3 ahead = world_.viewpoint().lookAt - world_.viewpoint().eye;
            return {.origin = eye_,
                    .clipFromOrigin =
                        glm::perspective(glm::radians(70.0), 16.0 / 9, 0.1, 1000.0) * glm::lookAt({}, ahead, up),
                    .viewport = {0, 0, kWindow.x, kWindow.y}};
        }
        const double reach = 8 << (2 * view - 2);
        return {.origin = eye_,
                .clipFromOrigin = glm::ortho(-reach, reach, -reach, reach, -1000.0, 1000.0) *
                                  glm::lookAt({}, glm::dvec3(0.4, -0.8, 0.3), up),
                .viewport = {0, 0, kCascadeSide, kCascadeSide}};
    }

    /// Returns how many batches are still queued.
    std::size_t frame() {
        std::size_t copies = 0;
        const auto endCall = [&] {
            const test::MemoryLedger::Counts counts = ledger_.take();
            allocatedBytes_ += counts.allocatedBytes;
            mostMovedBytes_ = std::max(mostMovedBytes_, counts.movedBytes);
            copies += counts.copies;
        };
        const std::size_t left = store_->commit(uploadBytes_).batchesLeft;
        endCall();
        for (std::size_t i = 0; i < views_.size(); ++i) {
            const Camera camera = cameraOf(i);
            glViewport(0, 0, camera.viewport.width, camera.viewport.height);
            glClear(GL_DEPTH_BUFFER_BIT);
            views_[i].setCamera(camera);
            store_->culler().cullEarly(views_[i]);
            endCall();
            if (i == 0) mostCopies_ = std::max(mostCopies_, copies);
            store_->draw(views_[i], camera, Phase::Early);
            store_->culler().cullLate(views_[i], DepthSource::texture(depth_));
            endCall();
            store_->draw(views_[i], camera, Phase::Late);
        }
        glFinish();
        return left;
    }

    test::MemoryLedger ledger_;
    const viewer::World world_;
    glm::dvec3 eye_;
    std::size_t faceBytes_;
    std::size_t uploadBytes_ = 0;
    std::map<Column, std::vector<SectionUpdate>> meshes_;
    std::map<Column, const std::vector<SectionUpdate>*> loaded_;
    std::unique_ptr<StreamedStore> store_;
    std::vector<View> views_;
    GLuint depth_ = 0;
    std::size_t allocatedBytes_ = 0;
    std::size_t mostMovedBytes_ = 0;
    std::size_t mostCopies_ = 0;
};

}  // namespace
}  // namespace benchmarks

int main(int argc, char** argv) try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (arguments.size() < 2 || arguments.size() > 3 || (arguments[1] != "terrain" && arguments[1] != "mesh-store")) {
        throw std::runtime_error("Usage: terracull-streaming WORLD terrain|mesh-store [BUDGET_MIB]");
    }
    const std::unique_ptr<HeadlessContext, void (*)(HeadlessContext*)> context(headlessCreate(1, 1, 0),
                                                                               headlessDestroy);
    if (!context || gladLoadGL(headlessGetProcAddress) == 0) throw std::runtime_error("There is no OpenGL context");
    const std::size_t budgetBytes = arguments.size() == 3 ? std::stoul(arguments[2]) << 20 : SIZE_MAX;
    benchmarks::Run(arguments[0], arguments[1] == "mesh-store", budgetBytes).measure();
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
