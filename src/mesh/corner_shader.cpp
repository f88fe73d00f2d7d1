#include "mesh/corner_shader.hpp"

#include <algorithm>
#include <bitset>

namespace terracull::detail {
namespace {

/// At the corner that the cell at `index` has toward +X, +Y and +Z.
std::uint32_t tintAtCorner(const std::uint32_t* cells, int index) {
    const auto pair = [&](int step) { return spread(cells[index + step]) + spread(cells[index + step + 1]); };
    const Lanes sum = pair(0) + pair(kValueStride[1]) + pair(kValueStride[2]) + pair(kValueStride[1] + kValueStride[2]);
    return gather((sum + 4 * kEachLane) >> 3);
}

ShadeEntry enterInto(ShadeTable& table, const QuadCorners& light, const QuadCorners& tint) {
    const auto differ = [&](int a, int b) { return (light[a] ^ light[b]) | (tint[a] ^ tint[b]); };
    const QuadShades shades{{{light[0], tint[0]}, {light[1], tint[1]}, {light[2], tint[2]}, {light[3], tint[3]}}};
    return {table.indexOf(shades), (differ(0, 1) | differ(3, 2)) != 0, (differ(0, 3) | differ(1, 2)) != 0};
}

}  // namespace

TERRACULL_ONE_PIECE QuadCorners Tint::ofFace(int index, int facing) const {
    const int u = kValueStride[(facing + 1) % 3];
    const int v = kValueStride[(facing + 2) % 3];
    const std::uint32_t* own = cells + index;
    const std::uint32_t* front = own + frontValue(facing);
    // For one line along U: the sum of its four cells at either end of the face, with half of what rounds a mean.
    const auto halves = [&](int step) {
        const auto pair = [&](int at) { return spread(own[at]) + spread(front[at]); };
        const Lanes middle = pair(step) + 2 * kEachLane;
        return std::array{middle + pair(step - u), middle + pair(step + u)};
    };
    const std::array low = halves(-v);
    const std::array middle = halves(0);
    const std::array high = halves(v);
    return {gather((low[0] + middle[0]) >> 3), gather((low[1] + middle[1]) >> 3), gather((high[1] + middle[1]) >> 3),
            gather((high[0] + middle[0]) >> 3)};
}

TERRACULL_ONE_PIECE CellCorners Tint::ofCell(int index) const {
    CellCorners corners{};
    for (int corner = 0; corner < 8; ++corner) {
        const auto back = [corner](int axis) { return (~corner >> axis & 1) * kValueStride[axis]; };
        corners[corner] = tintAtCorner(cells, index - back(0) - back(1) - back(2));
    }
    return corners;
}

CornerShader::CornerShader(const BlockMasks& masks, const MeshOptions& options, const MaterialUse& use) {
    if (options.smoothLight != nullptr) light_.emplace(*options.smoothLight, masks);
    std::bitset<UINT8_MAX + 1> seen;
    for (const std::uint8_t tint : use.tints) {
        if (seen[tint] || tint >= options.tints.size() || options.tints[tint] == nullptr) continue;
        seen[tint] = true;
        const auto& values = options.tints[tint]->values;
        const bool varies = !std::equal(values.begin() + 1, values.end(), values.begin());
        if (tint >= tints_.size()) tints_.resize(tint + std::size_t{1});
        tints_[tint] = {varies ? values.data() : nullptr, values[0]};
        anyTintVaries_ |= varies;
    }
}

TERRACULL_ONE_PIECE ShadeEntry CornerShader::enter(const Material& material, const QuadCorners& light,
                                                   const QuadCorners& tint) {
    return enterInto(tableOf(material), light, tint);
}

TERRACULL_ONE_PIECE ShadeEntry CornerShader::enterUnseen(const Material& material, const QuadCorners& light,
                                                         std::uint32_t tint) {
    return enterInto(tableOf(material), light, atEachCorner(tint));
}

}  // namespace terracull::detail
