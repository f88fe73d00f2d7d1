// The parts of a Terrain, for it and for a Streamer.
#pragma once

#include "common/update_queue.hpp"
#include "terrain/quad_source.hpp"
#include "terrain/wanted_list.hpp"

namespace terracull {

namespace detail {

/// It is apart from Terrain::Impl, whose functions a shared library would export.
struct TerrainParts {
    explicit TerrainParts(const TerrainDesc& desc);
    TerrainParts(const TerrainParts&) = delete;
    TerrainParts& operator=(const TerrainParts&) = delete;
    ~TerrainParts() { pipeline.views.clear(); }

    /// Both are as SectionStore::apply().
    void apply(std::span<const SectionStore::Change> batch);
    void apply(std::span<const SectionUpdate> batch);

    TerrainCuller culler;
    Pipeline& pipeline;
    FacePages pages;
    Looks looks;
    QuadDrawer drawer;
    QuadSource source;
    SectionStore sections;
    UpdateQueue<SectionUpdate> queue;
    std::vector<SectionStore::Change> changes;
    WantedList wanted;
};

[[nodiscard]] SectionStore::Change changeOf(const SectionUpdate& update);
/// What it takes to upload.
[[nodiscard]] std::size_t bytesOf(const SectionUpdate& update);

}  // namespace detail

struct Terrain::Impl : detail::TerrainParts {
    using TerrainParts::TerrainParts;
};

}  // namespace terracull
