// The parts of a Terrain, for it and for a Streamer.
#pragma once

#include "common/update_queue.hpp"
#include "terrain/quad_source.hpp"
#include "terrain/wanted_list.hpp"

namespace terracull {

struct Terrain::Impl {
    explicit Impl(const TerrainDesc& desc);
    Impl(const Impl&) = delete;
    Impl& operator=(const Impl&) = delete;
    ~Impl() { pipeline.views.clear(); }

    /// Both are as SectionStore::apply().
    void apply(std::span<const detail::SectionStore::Change> batch);
    void apply(std::span<const SectionUpdate> batch);

    TerrainCuller culler;
    detail::Pipeline& pipeline;
    detail::FacePages pages;
    detail::Looks looks;
    detail::QuadDrawer drawer;
    detail::QuadSource source;
    detail::SectionStore sections;
    detail::UpdateQueue<SectionUpdate> queue;
    std::vector<detail::SectionStore::Change> changes;
    detail::WantedList wanted;
};

namespace detail {

[[nodiscard]] SectionStore::Change changeOf(const SectionUpdate& update);
/// What it takes to upload.
[[nodiscard]] std::size_t bytesOf(const SectionUpdate& update);

}  // namespace detail
}  // namespace terracull
