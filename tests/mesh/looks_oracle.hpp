// The rules of light, tint, fluids and overlays, one cell and one corner at a time.
#pragma once

#include "mesh/looks_support.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

namespace terracull::test {

struct CellFace {
    Layer layer;
    QuadDesc quad;
    std::array<ExactShade, 4> shades{};
    bool buried = false;  ///< Its light is only promised not to be black, and is left out.
};

class LooksOracle {
public:
    LooksOracle(const SectionCells& blocks, const Palette& palette, const MeshOptions& options)
        : blocks_(blocks), palette_(palette), options_(options) {}

    std::vector<CellFace> faces() {
        for (int i = 0; i < 4096; ++i) {
            const glm::ivec3 cell(i % 16, i / 16 % 16, i / 256);
            const Material& material = materialAt(cell);
            if (material.form == Material::Form::Shapes) addShapes(cell, material);
            if (material.form == Material::Form::Cube) {
                for (int facing = 0; facing < 6; ++facing) addCubeFace(cell, facing, material);
            }
            if (const Material* filling = fillingAt(cell)) {
                for (int facing = 0; facing < 6; ++facing) addFluidFace(cell, facing, *filling);
            }
        }
        return std::move(faces_);
    }

    [[nodiscard]] bool solid(glm::ivec3 p) const {
        return materialAt(p).form == Material::Form::Cube && materialAt(p).layer == Layer::Solid;
    }

private:
    using Cells = std::vector<glm::ivec3>;
    using Channels = glm::dvec4;

    [[nodiscard]] BlockId idAt(glm::ivec3 p) const { return blocks_.at(p.x, p.y, p.z); }
    [[nodiscard]] const Material& materialAt(glm::ivec3 p) const { return palette_.materials[idAt(p)]; }
    [[nodiscard]] const Material* fillingAt(glm::ivec3 p) const {
        const Material& material = materialAt(p);
        if (material.form == Material::Form::Fluid) return &material;
        return material.fluid ? &palette_.materials[*material.fluid] : nullptr;
    }
    [[nodiscard]] const Material* fluidAt(glm::ivec3 p) const {
        const Material* filling = fillingAt(p);
        return filling != nullptr && filling->fluid ? &palette_.materials[*filling->fluid] : filling;
    }

    /// The eight cells around a point of the grid.
    static Cells around(glm::ivec3 point) {
        Cells cells(8);
        for (int i = 0; i < 8; ++i) cells[i] = point - glm::ivec3(i & 1, i >> 1 & 1, i >> 2);
        return cells;
    }
    static Cells inLayer(Cells cells, glm::ivec3 with, int axis) {
        std::erase_if(cells, [&](glm::ivec3 p) { return p[axis] != with[axis]; });
        return cells;
    }
    /// Those of `cells` that light can reach from `start` without leaving them.
    [[nodiscard]] Cells flood(glm::ivec3 start, Cells cells) const {
        Cells reached{start};
        for (std::size_t i = 0; i < reached.size(); ++i) {
            std::erase_if(cells, [&](glm::ivec3 p) {
                const glm::ivec3& from = reached[i];
                const int distance = std::abs(p.x - from.x) + std::abs(p.y - from.y) + std::abs(p.z - from.z);
                if (distance == 1 && !solid(p)) reached.push_back(p);
                return distance <= 1;
            });
        }
        return reached;
    }
    static Channels mean(const SectionChannels& channels, const Cells& cells) {
        std::array<double, 4> sums{};
        for (const glm::ivec3& p : cells) {
            const std::uint32_t value = channels.at(p.x, p.y, p.z);
            for (int i = 0; i < 4; ++i) sums[i] += value >> 8 * i & 0xFF;
        }
        for (double& sum : sums) sum = std::round(sum / double(cells.size()));
        return {sums[0], sums[1], sums[2], sums[3]};
    }

    [[nodiscard]] Cells cellsLighting(glm::ivec3 point, glm::ivec3 cell, int facing) const {
        if (facing == 6) return flood(cell, around(point));
        const int axis = facing % 3;
        const glm::ivec3 front = cell + normalOf(facing);
        if (point[axis] == cell[axis] + int(facing < 3)) {
            if (!solid(front)) return flood(front, inLayer(around(point), front, axis));
            Cells past = inLayer(flood(cell, around(point)), front, axis);
            if (!past.empty()) return past;
        }
        return flood(cell, inLayer(around(point), cell, axis));
    }

    [[nodiscard]] ExactShade shadeAt(glm::dvec3 position, glm::ivec3 cell, int litAlong, const SectionChannels* tints,
                                     bool lit) const {
        const glm::dvec3 inCell = glm::clamp(position - glm::dvec3(cell), 0.0, 1.0);
        ExactShade shade{};
        for (int i = 0; i < 8; ++i) {
            const double weight = ((i & 1) != 0 ? inCell.x : 1 - inCell.x) * ((i & 2) != 0 ? inCell.y : 1 - inCell.y) *
                                  ((i & 4) != 0 ? inCell.z : 1 - inCell.z);
            if (weight == 0) continue;
            const glm::ivec3 point = cell + glm::ivec3(i & 1, i >> 1 & 1, i >> 2);
            const Channels light = lit && options_.smoothLight != nullptr
                                       ? mean(*options_.smoothLight, cellsLighting(point, cell, litAlong))
                                       : Channels(255);
            const Channels tint = tints != nullptr ? mean(*tints, around(point)) : Channels(255);
            for (int channel = 0; channel < 4; ++channel) {
                shade[channel] += weight * light[channel];
                shade[4 + channel] += weight * tint[channel];
            }
        }
        return shade;
    }

    void add(const Material& material, QuadDesc quad, const std::array<glm::dvec3, 4>& corners, int litAlong,
             glm::ivec3 litBy, bool buried) {
        const int facing = int(quad.facing);
        quad.doubleSided = material.doubleSided;
        quad.data = material.data[facing];
        if (buried) litBy = buriedLightFrom(blocks_, palette_, quad.cell, facing, options_.light);
        if (options_.light != nullptr) quad.data |= std::uint32_t{options_.light->at(litBy.x, litBy.y, litBy.z)} << 16;
        const bool tinted =
            material.tint && *material.tint < options_.tints.size() && (material.tintedFacings >> facing & 1) != 0;
        CellFace face{material.layer, quad, {}, buried};
        for (int i = 0; i < 4; ++i) {
            face.shades[i] =
                shadeAt(corners[i], quad.cell, litAlong, tinted ? options_.tints[*material.tint] : nullptr, !buried);
        }
        faces_.push_back(face);
    }

    static std::array<glm::dvec3, 4> cornersOf(const QuadDesc& face) {
        return {cornerOf(face, 0), cornerOf(face, 1), cornerOf(face, 2), cornerOf(face, 3)};
    }

    void addCubeFace(glm::ivec3 cell, int facing, const Material& material) {
        const glm::ivec3 front = cell + normalOf(facing);
        const bool outside = front[facing % 3] < 0 || front[facing % 3] > 15;
        const bool buried = solid(front);
        if (buried && !(options_.closed && outside && solid(cell))) return;
        if (!solid(cell) && material.joins && idAt(front) == idAt(cell)) return;
        QuadDesc face{.cell = cell, .facing = Facing(facing)};
        for (int i = 0; i < 4 && options_.ambientOcclusion && material.layer != Layer::Translucent && !buried; ++i) {
            const glm::ivec3 u = unit(facing + 1) * (2 * kCornerEnds[i][0] - 1);
            const glm::ivec3 v = unit(facing + 2) * (2 * kCornerEnds[i][1] - 1);
            const int sides = solid(front + u) + solid(front + v);
            face.ambientOcclusion[i] = sides == 2 ? 3 : sides + solid(front + u + v);
        }
        add(material, face, cornersOf(face), facing, front, buried);
        if (!buried && material.overlay && (material.overlaidFacings >> facing & 1) != 0) {
            add(palette_.materials[*material.overlay], face, cornersOf(face), facing, front, buried);
        }
    }

    [[nodiscard]] int loweringAt(glm::ivec3 point, glm::ivec3 cell) const {
        double sum = 0;
        int count = 0;
        for (const glm::ivec3 p : inLayer(around(point), cell, 1)) {
            if (fluidAt(p) != fluidAt(cell)) continue;
            if (fluidAt(p + unit(1)) == fluidAt(cell)) return 0;
            sum += fillingAt(p)->fluidHeight;
            ++count;
        }
        return 16 - std::max(2, int(std::round(16 * sum / count)));
    }

    void addFluidFace(glm::ivec3 cell, int facing, const Material& filling) {
        const glm::ivec3 front = cell + normalOf(facing);
        QuadDesc face{.cell = cell, .facing = Facing(facing)};
        bool lowered = false;
        for (int i = 0; i < 4; ++i) {
            const glm::ivec3 point(cornerOf(face, i));
            if (point.y > cell.y) face.lowering[i] = loweringAt(point, cell);
            lowered |= face.lowering[i] != 0;
        }
        const bool buried = fluidAt(front) == fluidAt(cell) || (solid(front) && !(facing == 1 && lowered));
        const bool outside = front[facing % 3] < 0 || front[facing % 3] > 15;
        if (buried && !(options_.closed && outside && fluidAt(cell)->layer == Layer::Solid)) return;
        add(filling, face, cornersOf(face), facing, solid(front) ? cell : front, buried);
    }

    void addShapes(glm::ivec3 cell, const Material& material) {
        for (int i = 0; i < material.shapeCount; ++i) {
            const auto index = std::uint16_t(material.firstShape + i);
            const Shape& shape = palette_.shapes[index];
            if (shape.hiddenBy != Facing::Unassigned && solid(cell + normalOf(int(shape.hiddenBy)))) continue;
            const glm::dvec3 a(glm::vec3(cell) + shape.corner);
            const glm::dvec3 b = a + glm::dvec3(shape.edgeU);
            const glm::dvec3 c = b + glm::dvec3(shape.edgeV + shape.skew);
            const glm::dvec3 d = a + glm::dvec3(shape.edgeV);
            const glm::dvec3 normal = glm::normalize(glm::cross(c - a, d - b));
            int litAlong = 0;
            while (litAlong < 6 && glm::dot(normal, glm::dvec3(normalOf(litAlong))) < std::sqrt(0.6)) ++litAlong;
            add(material, {.cell = cell, .facing = Facing::Unassigned, .shape = index}, {a, b, c, d}, litAlong, cell,
                false);
        }
    }

    const SectionCells& blocks_;
    Palette palette_;
    MeshOptions options_;
    std::vector<CellFace> faces_;
};

}  // namespace terracull::test
