#include "world/tiling.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>

namespace viewer {

// The largest rectangle under a histogram, row by row. It works on the list, since a world can be wide and sparse.
std::optional<ColumnRect> largestRectangle(std::vector<glm::ivec2> columns) {
    std::sort(columns.begin(), columns.end(),
              [](glm::ivec2 a, glm::ivec2 b) { return std::tie(a.y, a.x) < std::tie(b.y, b.x); });
    struct Bar {
        int firstX;
        int depth;
    };
    std::vector<Bar> rising;
    std::optional<ColumnRect> best;
    std::int64_t bestArea = 0;
    // Ends the bars that are deeper than `depth` at `last`, and returns where the widest of them began.
    const auto close = [&](glm::ivec2 last, int depth) {
        int firstX = last.x + 1;
        for (; !rising.empty() && rising.back().depth >= depth; rising.pop_back()) {
            firstX = rising.back().firstX;
            const std::int64_t area = std::int64_t{last.x - firstX + 1} * rising.back().depth;
            if (area > bestArea) best = {{firstX, last.y - rising.back().depth + 1}, last};
            bestArea = std::max(bestArea, area);
        }
        return firstX;
    };

    std::unordered_map<std::uint64_t, int> depths;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const glm::ivec2 pos = columns[i];
        const auto behind = depths.find(columnKey({pos.x, pos.y - 1}));
        const int depth = behind == depths.end() ? 1 : behind->second + 1;
        depths[columnKey(pos)] = depth;
        const int firstX = close({pos.x - 1, pos.y}, depth);
        rising.push_back({firstX, depth});
        if (i + 1 == columns.size() || columns[i + 1] != pos + glm::ivec2(1, 0)) close(pos, 0);
    }
    return best;
}

TiledColumn tiledColumn(const ColumnRect& tile, glm::ivec2 pos) {
    TiledColumn result;
    for (int axis = 0; axis < 2; ++axis) {
        const int period = 2 * (tile.max[axis] - tile.min[axis] + 1);
        const int phase = ((pos[axis] - tile.min[axis]) % period + period) % period;
        result.mirrored[axis] = phase >= period / 2;
        result.source[axis] = tile.min[axis] + (result.mirrored[axis] ? period - 1 - phase : phase);
    }
    return result;
}

}  // namespace viewer
