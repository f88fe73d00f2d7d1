#pragma once

#include "scene/load_plan.hpp"
#include "scene/section_maker.hpp"

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <unordered_map>
#include <unordered_set>

namespace viewer {

struct StreamerDesc {
    int radiusChunks = 32;
    int maxLevel = 0;  ///< The Terrain's.
    unsigned threads = 1;
    /// The area stays where the first camera put it, detail stops at its edge, and nothing is unloaded.
    bool fixed = false;
    SectionObserver observer = {};
    Scenery scenery = Scenery::Plain;
};

/// Keeps a Terrain loaded around a camera. Workers mesh and enqueue; the GL thread plans and commits.
///
/// It loads and unloads in units, each one batch: a *column* of the highest level, or the *family* of eight children
/// of one section. Without level of detail there are only columns.
///
/// Threads: the one on which the context is current.
class Streamer {
public:
    /// Both must outlive it.
    Streamer(World& world, terracull::Terrain& terrain, const StreamerDesc& desc);
    ~Streamer();

    /// Plans for this camera: what is in range loads, nearest and visible first, and what is out of range unloads.
    void follow(const terracull::Camera& camera);
    /// Loads the families of Terrain::wanted(), and unloads those that `lodPixels` no longer needs. Returns how many
    /// families now wait for a worker.
    std::size_t refine(std::span<const terracull::SectionPos> wanted, float lodPixels);

    /// Hands finished meshes to the GPU; call it between frames. Rethrows what a worker threw.
    void commit(std::size_t budgetBytes);
    /// Commits until all that is planned has loaded, with progress.
    void finish();

    /// Changes a block. Every mesh that it alters appears in the same frame.
    void setBlock(const glm::ivec3& block, BlockId id);

    [[nodiscard]] const Area& area() const { return area_; }
    /// Units that are planned and not yet on the GPU.
    [[nodiscard]] std::size_t pending() const;

private:
    /// A column, with y = 0, or the parent of a family.
    struct Job {
        terracull::SectionPos pos;
        double rank = 0.0;
    };
    using Key = std::uint64_t;

    void work();
    void load(std::unique_lock<std::mutex>& lock, const terracull::SectionPos& pos, bool family);
    void publish(std::vector<terracull::SectionUpdate> batch);
    [[nodiscard]] bool resident(const terracull::SectionPos& pos) const;
    void unload(float lodPixels);
    void planColumns();

    World& world_;
    terracull::Terrain& terrain_;
    const StreamerDesc desc_;
    const SectionMaker maker_;
    Sight sight_;
    Sight plannedSight_;
    bool planned_ = false;

    mutable std::mutex mutex_;  // Guards all below. Batches are enqueued under it, so they keep the order of the books.
    std::condition_variable workToDo_;
    std::condition_variable workDone_;
    Area area_;
    std::vector<Job> columnJobs_;  // The most urgent is last.
    std::vector<Job> familyJobs_;
    std::unordered_set<Key> loadingColumns_;
    std::unordered_set<Key> loadingFamilies_;
    std::unordered_map<Key, std::vector<int>> columns_;  // The Y of each section that was enqueued.
    std::unordered_set<Key> families_;
    std::unordered_set<Key> edited_;  // Coarse sections over an edit, which the world's coarse levels do not show.
    std::uint64_t edits_ = 0;
    std::size_t uncommitted_ = 0;
    std::exception_ptr failure_;
    bool stopping_ = false;

    std::vector<std::thread> workers_;
};

}  // namespace viewer
