#include "world/look_cells.hpp"

#include <deque>

namespace viewer {
namespace {

using terracull::kSectionSize;
using LightCell = std::array<int, 3>;

constexpr std::array<LightCell, 6> kLightSteps{{{0, -1, 0}, {0, 1, 0}, {-1, 0, 0}, {1, 0, 0}, {0, 0, -1}, {0, 0, 1}}};

LightCell stepped(const LightCell& cell, const LightCell& step) {
    return {cell[0] + step[0], cell[1] + step[1], cell[2] + step[2]};
}

/// What is left one step on. As in the game, full daylight goes down without fading.
Light faded(Light light, bool downward) {
    const int sky = downward && skyLevel(light) == kMaxLightLevel ? kMaxLightLevel : skyLevel(light) - 1;
    return makeLight(std::max(sky, 0), std::max(blockLevel(light) - 1, 0));
}

/// Dark beyond the nine columns, which is too far for light to reach the section.
Light storedLight(const Surroundings& around, const LightCell& cell) {
    const auto [x, y, z] = cell;
    if (std::min(x, z) < -kSectionSize || std::max(x, z) >= 2 * kSectionSize) return 0;
    const Surroundings::Place place = around.place(x, z);
    return place.look != nullptr ? place.look->light.row(around.columnY(y), place.z)[place.x] : around.openLight();
}

Light brightestAround(const Surroundings& around, const LightCell& cell) {
    Light light = 0;
    for (const LightCell& step : kLightSteps) light = brighter(light, storedLight(around, stepped(cell, step)));
    return light;
}

void copyLight(const Surroundings& around, terracull::SectionChannels& out) {
    const ColumnLight open(around.openLight());
    for (int z = -1; z <= kSectionSize; ++z) {
        const std::array places{around.place(-1, z), around.place(0, z), around.place(kSectionSize, z)};
        for (int y = -1; y <= kSectionSize; ++y) {
            const auto rowOf = [&](const Surroundings::Place& place) {
                return (place.look != nullptr ? place.look->light : open).row(around.columnY(y), place.z);
            };
            std::uint32_t* to = &out.at(-1, y, z);
            to[0] = channelsOf(rowOf(places[0])[places[0].x]);
            std::transform(rowOf(places[1]), rowOf(places[1]) + kSectionSize, to + 1, channelsOf);
            if (places[1].x != 0) std::reverse(to + 1, to + 1 + kSectionSize);
            to[kSectionSize + 1] = channelsOf(rowOf(places[2])[places[2].x]);
        }
    }
}

/// Lets light into the cells that edits have opened. It looks at all nine columns, so that sections agree at their
/// borders.
void lightEdits(const Surroundings& around, const LookEdits& edits, const terracull::Palette& palette,
                terracull::SectionChannels& out) {
    std::map<LightCell, Light> opened;
    std::deque<LightCell> spreading;
    for (const auto& [cell, id] : edits) {
        if (isSolidCube(palette.materials[id])) continue;
        Light light = storedLight(around, cell);
        for (const LightCell& step : kLightSteps) {
            const LightCell from = stepped(cell, step);
            if (!edits.contains(from)) light = brighter(light, faded(storedLight(around, from), step[1] > 0));
        }
        opened[cell] = light;
        spreading.push_back(cell);
    }
    for (; !spreading.empty(); spreading.pop_front()) {
        const LightCell cell = spreading.front();
        const Light light = opened[cell];
        for (const LightCell& step : kLightSteps) {
            const auto next = opened.find(stepped(cell, step));
            if (next == opened.end()) continue;
            const Light raised = brighter(next->second, faded(light, step[1] < 0));
            if (raised != next->second) spreading.push_back(next->first);
            next->second = raised;
        }
    }
    for (const auto& [cell, light] : opened) {
        if (inShell(cell) && light != 0) out.at(cell[0], cell[1], cell[2]) = channelsOf(light);
    }
}

}  // namespace

void fillLight(const Surroundings& around, const LookEdits& edits, const LookTable& table, bool anyBorrows,
               const terracull::SectionCells& blocks, terracull::SectionChannels& out) {
    copyLight(around, out);
    for (int y = -1; anyBorrows && y <= kSectionSize; ++y) {
        for (int z = -1; z <= kSectionSize; ++z) {
            for (int x = -1; x <= kSectionSize; ++x) {
                std::uint32_t& light = out.at(x, y, z);
                if (table.traits(blocks.at(x, y, z)).borrowsLight && light == 0)
                    light = channelsOf(brightestAround(around, {x, y, z}));
            }
        }
    }
    if (std::any_of(edits.begin(), edits.end(), [](const auto& edit) { return inShell(edit.first); }))
        lightEdits(around, edits, table.palette(), out);
}

}  // namespace viewer
