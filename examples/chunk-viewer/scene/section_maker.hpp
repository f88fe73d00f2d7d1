#pragma once

#include "render/scenery.hpp"
#include "world/world.hpp"

#include <terracull/terrain.hpp>

#include <functional>

namespace viewer {

/// Is shown a level 0 section as it is loaded, on a worker thread. `cells` is null if the section is all air.
using SectionObserver = std::function<void(const terracull::SectionPos& pos, const terracull::SectionCells* cells,
                                           const terracull::SectionMesh& mesh)>;

/// Turns the world's blocks into meshes. Threads: any number at once.
struct SectionMaker {
    const World& world;
    int maxLevel = 0;
    SectionObserver observer = {};
    Scenery scenery = Scenery::Plain;

    [[nodiscard]] terracull::SectionUpdate section(const terracull::SectionPos& pos) const;
};

}  // namespace viewer
