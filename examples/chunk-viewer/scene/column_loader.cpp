#include "scene/column_loader.hpp"

#include "scene/progress.hpp"
#include "world/parallel.hpp"

#include <algorithm>
#include <climits>

namespace viewer {
namespace {

/// Columns load in strips this wide, so that their neighbours are still in the world's cache.
constexpr int kStripColumns = 32;
/// This bounds the meshes that wait in RAM.
constexpr std::size_t kColumnsAtOnce = 1024;
constexpr World::Span kNoSpan{INT_MAX, INT_MIN};

std::vector<glm::ivec2> inStrips(const Area& area) {
    std::vector<glm::ivec2> columns;
    for (int left = area.min.x; left <= area.max.x; left += kStripColumns) {
        for (int z = area.min.y; z <= area.max.y; ++z) {
            for (int x = left; x < left + kStripColumns && x <= area.max.x; ++x) columns.emplace_back(x, z);
        }
    }
    return columns;
}

}  // namespace

SectionBox loadColumns(terracull::Terrain& terrain, const SectionMaker& maker, const Area& area, unsigned threads) {
    const std::vector<glm::ivec2> columns = inStrips(area);
    std::vector<World::Span> spans(columns.size());
    Progress progress("Loading columns");
    for (std::size_t first = 0; first < columns.size(); first += kColumnsAtOnce) {
        progress.update(first, columns.size());
        std::vector<std::vector<terracull::SectionUpdate>> made(std::min(kColumnsAtOnce, columns.size() - first));
        parallelFor(made.size(), threads, [&](std::size_t i) {
            const glm::ivec2 column = columns[first + i];
            const World::Span span = spans[first + i] = maker.world.columnSpan(column.x, column.y).value_or(kNoSpan);
            for (int y = span.min; y <= span.max; ++y) {
                terracull::SectionUpdate update = maker.section({column.x, y, column.y, 0});
                if (update.mesh && update.mesh->quadCount() > 0) made[i].push_back(std::move(update));
            }
        });
        for (std::vector<terracull::SectionUpdate>& column : made) {
            if (!column.empty()) terrain.enqueue(std::move(column));
        }
        terrain.commit();
    }

    // Only now is the box's height known, and with it the air above and below each column.
    World::Span all = kNoSpan;
    for (const World::Span& span : spans) all = {std::min(all.min, span.min), std::max(all.max, span.max)};
    if (all.min > all.max) return {};
    const terracull::SectionMesh none;
    parallelFor(maker.observer ? columns.size() : 0, threads, [&](std::size_t i) {
        for (int y = all.min; y <= all.max; ++y) {
            if (y < spans[i].min || y > spans[i].max) maker.observer({columns[i].x, y, columns[i].y, 0}, nullptr, none);
        }
    });
    return {{area.min.x, all.min, area.min.y}, {area.max.x, all.max, area.max.y}};
}

}  // namespace viewer
