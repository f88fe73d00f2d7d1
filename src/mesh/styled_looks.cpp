#include "mesh/styled_looks.hpp"

namespace terracull::detail {
namespace {

/// Calls `visit` with the bit, within the word, and the index in SectionCells of each of `cells`.
template <typename Visit>
void forEachCell(int word, std::uint64_t cells, const Visit& visit) {
    for (; cells != 0; cells &= cells - 1) {
        const int bit = std::countr_zero(cells);
        visit(bit, placeOf(word, bit).index);
    }
}

constexpr std::uint64_t bitIf(bool set, int bit) {
    return static_cast<std::uint64_t>(set) << bit;
}

QuadPoints pointsOfLowered(int facing, const Lowerings& lowerings) {
    constexpr int kSixteenth = kWholeCell / 16;
    QuadPoints points{};
    for (int corner = 0; corner < 4; ++corner) {
        CellPoint& point = points[corner];
        point[facing % 3] = facing < 3 ? kWholeCell : 0;
        point[(facing + 1) % 3] = corner == 1 || corner == 2 ? kWholeCell : 0;
        point[(facing + 2) % 3] = corner >= 2 ? kWholeCell : 0;
        point[1] -= lowerings[corner] * kSixteenth;
    }
    return points;
}

}  // namespace

TERRACULL_ONE_PIECE std::uint64_t StyledLooks::findOverlays(int word, std::uint64_t faces, int facing) {
    std::uint64_t overlaid = 0;
    forEachCell(word, faces, [&](int bit, int index) {
        const Material& material = job.materials[job.blocks[index]];
        otherIds_[index] = material.overlay.value_or(0);
        overlaid |= bitIf(material.overlay && (material.overlaidFacings >> facing & 1) != 0, bit);
    });
    return overlaid;
}

TERRACULL_ONE_PIECE void StyledLooks::limitMerging(const Word& word, std::uint64_t faces) {
    std::uint64_t single = 0;
    std::uint64_t translucent = 0;
    forEachCell(word.number, faces, [&](int bit, int index) {
        const BlockId id = job.blocks[index];
        if (source_ == Source::Fluid) otherIds_[index] = fillingOf(job.materials[id], id).value_or(id);
        const Material& material = materialAt(index);
        // An overlay has to bend with the face beneath it.
        single |= bitIf(!material.merges || (source_ == Source::Overlays && !job.materials[id].merges), bit);
        translucent |= bitIf(material.layer == Layer::Translucent, bit);
    });
    const int axis = word.facing % 3;
    word.evenAlongU &= ~(single | (translucentMayMerge(axis, (axis + 1) % 3) ? 0 : translucent));
    word.evenAlongV &= ~(single | (translucentMayMerge(axis, (axis + 2) % 3) ? 0 : translucent));
}

// Two level tops side by side share corners, and so are equally low: heights need no comparing.
TERRACULL_ONE_PIECE std::uint64_t StyledLooks::lower(const Word& word, std::uint64_t faces) {
    const int step = frontStep(word.facing);
    const std::uint64_t covered = masks_.solid(word.number, step);
    // Over open water the air has one light and the water another, and only the height matters.
    std::uint64_t lightVaries = 0;
    if (light_ != nullptr) {
        lightVaries = word.facing != kUp ? light_->variesInPlane(word.number, word.facing % 3, step)
                                         : covered | light_->variesInPlane(word.number, 1, step) |
                                               light_->variesInPlane(word.number, 1, 0);
    }
    std::uint64_t lowered = 0;
    forEachCell(word.number, faces, [&](int bit, int index) {
        const Lowerings lowerings = fluid_->lowerings(index, word.facing);
        if (lowerings == Lowerings{}) return;
        lowered |= bitIf(true, bit);
        word.evenAlongU &= ~bitIf(!isLevel(lowerings), bit);
        word.evenAlongV &= ~bitIf(!isLevel(lowerings), bit);
        if (shader_ != nullptr) {
            shadeLowered(word, bit, lowerings, (lightVaries >> bit & 1) != 0);
        } else if (job.light != nullptr && !buried_ && (covered >> bit & 1) != 0) {
            // What is in front of a top under a ceiling is the rest of its own cell.
            workedOut_[word.number] |= bitIf(true, bit);
            highData_[word.number * 64 + bit] = job.light[index];
        }
    });
    return lowered;
}

void StyledLooks::shadeLowered(const Word& word, int bit, const Lowerings& lowerings, bool lightVaries) {
    const int index = placeOf(word.number, bit).index;
    const Material& material = materialAt(index);
    const QuadPoints points = pointsOfLowered(word.facing, lowerings);
    QuadCorners lights = atEachCorner(shader_->lightAt(index + frontValue(word.facing)));
    if (buried_ && light_ != nullptr) {
        lights = atEachCorner(light_->ofBuried(index, word.facing));
    } else if (lightVaries) {
        lights = valuesAt(light_->ofCell(index, word.facing), points);
    } else if (word.facing == kUp) {
        for (int i = 0; i < 4; ++i) lights[i] = blend(shader_->lightAt(index), lights[i], points[i][1]);
    }
    const Tint tint = shader_->tintOf(material, word.facing);
    keep(word, bit,
         tint.cells == nullptr ? shader_->enter(material, lights, tint.colour)
                               : shader_->enter(material, lights, valuesAt(tint.ofCell(index), points)));
}

TERRACULL_ONE_PIECE std::uint64_t StyledLooks::findVaryingTints(const Word& word, std::uint64_t faces) const {
    std::uint64_t tinted = 0;
    forEachCell(word.number, faces, [&](int bit, int index) {
        tinted |= bitIf(shader_->tintOf(materialAt(index), word.facing).cells != nullptr, bit);
    });
    return tinted;
}

TERRACULL_ONE_PIECE void StyledLooks::shadeEvenlyLit(const Word& word, std::uint64_t faces) {
    forEachCell(word.number, faces, [&](int bit, int index) {
        const std::uint32_t light = buried_ && light_ != nullptr ? light_->ofBuried(index, word.facing)
                                                                 : shader_->lightAt(index + frontValue(word.facing));
        const Material& material = materialAt(index);
        keep(word, bit, shader_->enterFace(material, atEachCorner(light), index, word.facing));
    });
}

}  // namespace terracull::detail
