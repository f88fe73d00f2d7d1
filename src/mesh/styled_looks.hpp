// The looks of faces for FaceMerger, where there is more to them than a block id: shades, overlays and fluids.
//
// Most faces have one shade all over, and cost nothing until they become a quad. The rest are worked out one by one
// beforehand, to learn which way they may merge.
#pragma once

#include "mesh/corner_shader.hpp"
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
        if (use_.overlays) {
            CellBits overlaid{};
            const std::uint64_t overlaidWords =
                wordsWhere(words, [&](int word) { return overlaid[word] = findOverlays(word, faces[word], kFacing); });
            if (overlaidWords != 0) merge<kFacing>(Source::Overlays, overlaid, overlaidWords, shading);
        }
        merge<kFacing>(Source::Cubes, faces, words, shading);
    }
    template <int kFacing>
    void meshFluidFaces(CellBits& faces, std::uint64_t words, FluidCells& fluid) {
        fluid_ = &fluid;
        merge<kFacing>(Source::Fluid, faces, words, Shading::Flat);
    }

    template <int kFacing>
    void prepare(int word, std::uint64_t faces, std::uint64_t& evenAlongU, std::uint64_t& evenAlongV) {
        Word state{word, kFacing, evenAlongU, evenAlongV};
        workedOut_[word] = 0;
        if (source_ != Source::Cubes || use_.unmerged) limitMerging(state, faces);
        if (source_ == Source::Fluid) faces &= ~lower(state, faces);
        if (shader_ == nullptr) return;
        const std::uint64_t lit = light_ == nullptr ? 0
                                  : buried_         ? faces
                                            : faces & light_->variesInPlane(word, kFacing % 3, frontStep(kFacing));
        const std::uint64_t tinted = shader_->anyTintVaries() ? findVaryingTints(state, faces & ~lit) : 0;
        if ((lit | tinted) != 0) shade(state, lit, tinted);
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
    void shade(const Word& word, std::uint64_t lit, std::uint64_t tinted);
    void shadeLowered(const Word& word, int bit, const Lowerings& lowerings, bool lightVaries);
    void keep(const Word& word, int bit, const Material& material, const QuadShades& shades);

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
