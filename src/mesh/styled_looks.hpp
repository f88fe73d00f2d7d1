// The looks of faces for FaceMerger, where there is more to them than a block id: shades, overlays and fluids.
//
// Most faces have one shade all over, and cost nothing until they become a quad. The rest are worked out one by one
// beforehand, to learn which way they may merge.
#pragma once

#include "mesh/corner_shader.hpp"
#include "mesh/face_light.hpp"
#include "mesh/face_merger.hpp"
#include "mesh/fluid_cells.hpp"
#include "mesh/mesh_job.hpp"

namespace terracull::detail {

class StyledLooks {
public:
    /// `shader` is null if the mesh is not shaded.
    StyledLooks(MeshJob& meshJob, const BlockMasks& masks, const MaterialUse& use, CornerShader* shader)
        : job(meshJob),
          masks_(masks),
          use_(use),
          shader_(shader),
          light_(shader != nullptr ? shader->light() : nullptr) {}

    /// These use up `faces`, as FaceMerger::run() does.
    template <int kFacing>
    void meshCubeFaces(CellBits& faces, std::uint64_t words, Shading shading) {
        // An overlay is lifted, so one on a buried wall would show through the ground.
        if (use_.overlays && shading != Shading::Buried) {
            CellBits overlaid{};
            const std::uint64_t overlaidWords =
                wordsWhere(words, [&](int word) { return overlaid[word] = findOverlays(word, faces[word], kFacing); });
            if (overlaidWords != 0) merge<kFacing>(Source::Overlays, overlaid, overlaidWords, shading);
        }
        merge<kFacing>(Source::Cubes, faces, words, shading);
    }
    template <int kFacing>
    void meshFluidFaces(CellBits& faces, std::uint64_t words, FluidCells& fluid, Shading shading) {
        fluid_ = &fluid;
        merge<kFacing>(Source::Fluid, faces, words, shading);
    }

    template <int kFacing>
    void prepare(int word, std::uint64_t faces, std::uint64_t& evenAlongU, std::uint64_t& evenAlongV) {
        Word state{word, kFacing, evenAlongU, evenAlongV};
        workedOut_[word] = 0;
        if (source_ != Source::Cubes || use_.unmerged) limitMerging(state, faces);
        if (source_ == Source::Fluid) faces &= ~lower(state, faces);
        if (shader_ == nullptr) return;
        if (light_ != nullptr && buried_) return shadeEvenlyLit(state, faces);
        const std::uint64_t uneven =
            light_ != nullptr ? faces & light_->variesInPlane(word, kFacing % 3, frontStep(kFacing)) : 0;
        if (uneven != 0) shadeUnevenlyLit<kFacing>(state, uneven);
        if (shader_->anyTintVaries()) shadeEvenlyLit(state, findVaryingTints(state, faces & ~uneven));
    }

    template <int kFacing>
    bool alike(Owner faceA, Owner faceB) {
        if (ids_[faceA.index] == ids_[faceB.index] && idDecides_) return true;
        const Material& a = materialAt(faceA.index);
        const Material& b = materialAt(faceB.index);
        return a.layer == b.layer && a.doubleSided == b.doubleSided &&
               dataOf<kFacing>(a, faceA) == dataOf<kFacing>(b, faceB);
    }

    template <int kFacing>
    void emit(Owner face, std::uint32_t geometry) {
        const Material& material = materialAt(face.index);
        if (source_ == Source::Fluid) geometry = loweredFace(geometry, fluid_->lowerings(face.index, kFacing));
        job.add(material, {geometry | packSides(0, material.doubleSided), dataOf<kFacing>(material, face)});
    }

    MeshJob& job;

private:
    enum class Source { Cubes, Overlays, Fluid };

    /// The faces of one word while they are prepared.
    struct Word {
        int number;
        int facing;
        std::uint64_t& evenAlongU;
        std::uint64_t& evenAlongV;
    };

    template <int kFacing>
    void merge(Source source, CellBits& faces, std::uint64_t words, Shading shading) {
        source_ = source;
        buried_ = shading == Shading::Buried;
        ids_ = source == Source::Cubes ? job.blocks : otherIds_.data();
        // Two faces that share corners agree on their light, as they do on their occlusion. Buried and lowered ones
        // may not, nor do those on either side of a face with another tint.
        idDecides_ = shader_ == nullptr ? job.light == nullptr
                                        : !buried_ && source != Source::Fluid && !shader_->anyTintVaries();
        FaceMerger<kFacing, StyledLooks>(*this, masks_).run(faces, words, shading);
    }

    [[nodiscard]] const Material& materialAt(int index) const { return job.materials[ids_[index]]; }

    template <int kFacing>
    std::uint32_t dataOf(const Material& material, Owner face) {
        const int front = face.index + frontValue(kFacing);
        std::uint32_t high = 0;
        if ((workedOut_[face.bit >> 6] >> (face.bit & 63) & 1) != 0) {
            high = highData_[face.bit];
        } else if (shader_ != nullptr) {
            high = shader_->tableOf(material).indexOfFlat(
                {shader_->lightAt(front), shader_->tintOf(material, kFacing).colour});
        } else if (job.light != nullptr) {
            high = job.light[front];
        }
        return material.data[kFacing] | high << kLightShift;
    }

    /// Each of these returns those of `faces` that it applies to.
    std::uint64_t findOverlays(int word, std::uint64_t faces, int facing);
    std::uint64_t lower(const Word& word, std::uint64_t faces);
    [[nodiscard]] std::uint64_t findVaryingTints(const Word& word, std::uint64_t faces) const;

    void limitMerging(const Word& word, std::uint64_t faces);
    void shadeEvenlyLit(const Word& word, std::uint64_t faces);
    void shadeLowered(const Word& word, int bit, const Lowerings& lowerings, bool lightVaries);

    template <int kFacing>
    TERRACULL_ONE_PIECE void shadeUnevenlyLit(const Word& word, std::uint64_t faces) {
        constexpr int kU = kRowStep[(kFacing + 1) % 3];
        constexpr int kV = kRowStep[(kFacing + 2) % 3];
        std::array<std::uint64_t, 8> solid{};
#pragma GCC unroll 8
        for (std::size_t i = 0; i < solid.size(); ++i) {
            solid[i] = masks_.solid(word.number, frontStep(kFacing) + kAroundFace[i][0] * kU + kAroundFace[i][1] * kV);
        }
        for (; faces != 0; faces &= faces - 1) {
            const int bit = std::countr_zero(faces);
            const int index = placeOf(word.number, bit).index;
            const QuadCorners light =
                faceLight<kFacing % 3>(light_->cell(index + frontValue(kFacing)), byteOfCell(solid, bit));
            keep(word, bit, shader_->enterFace(materialAt(index), light, index, kFacing));
        }
    }

    void keep(const Word& word, int bit, ShadeEntry entry) {
        const std::uint64_t face = std::uint64_t{1} << bit;
        word.evenAlongU &= ~(face * entry.variesAlongU);
        word.evenAlongV &= ~(face * entry.variesAlongV);
        workedOut_[word.number] |= face;
        highData_[word.number * 64 + bit] = entry.index;
    }

    const BlockMasks& masks_;
    const MaterialUse& use_;
    CornerShader* shader_;
    SmoothLight* light_;

    Source source_ = Source::Cubes;
    bool buried_ = false;
    bool idDecides_ = false;
    FluidCells* fluid_ = nullptr;
    const BlockId* ids_ = nullptr;  ///< Whose look each cell's face has.

    // These are written only for the faces at hand.
    std::array<BlockId, SectionCells{}.values.size()> otherIds_;  ///< Overlays, or what fills the cells.
    CellBits workedOut_;                                          ///< The faces that have an entry in `highData_`.
    std::array<std::uint16_t, std::size_t{64} * kCellWords> highData_;
};

}  // namespace terracull::detail
