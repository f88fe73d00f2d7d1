#include "world/vox_source.hpp"

#include "world/vox_view.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace viewer {
namespace {

using terracull::kSectionSize;

constexpr std::int64_t kMaxTranslation = 1'000'000;

[[noreturn]] void failLimit(const std::string& what, std::uint64_t limit) {
    throw WorldError("the scene is past the limit of " + std::to_string(limit) + " " + what);
}

struct Transform {
    std::array<glm::ivec3, 3> rows = VoxNode().rotationRows;
    glm::ivec3 translation{0};

    [[nodiscard]] glm::ivec3 rotate(const glm::ivec3& v) const {
        const auto dot = [&](const glm::ivec3& row) { return row.x * v.x + row.y * v.y + row.z * v.z; };
        return {dot(rows[0]), dot(rows[1]), dot(rows[2])};
    }

    /// The transform of a child node.
    [[nodiscard]] Transform then(const VoxNode& node) const {
        Transform result;
        for (int i = 0; i < 3; ++i) {
            if (std::abs(std::int64_t{node.translation[i]}) > kMaxTranslation) {
                failLimit("voxels in one translation", kMaxTranslation);
            }
            const auto& inner = node.rotationRows;
            result.rows[i] = rows[i].x * inner[0] + rows[i].y * inner[1] + rows[i].z * inner[2];
        }
        result.translation = translation + rotate(node.translation);
        return result;
    }
};

struct Instance {
    const VoxModel* model;
    Transform transform;
};

bool hasVoxels(const VoxModel& model) {
    return !model.voxels.empty();
}

class SceneWalker {
public:
    SceneWalker(const VoxFile& vox, const VoxLimits& limits) : vox_(vox), limits_(limits) {}

    std::vector<Instance> instances() && {
        if (!vox_.nodes.empty()) {
            visit(0, {}, 0);
        } else if (const auto first = std::ranges::find_if(vox_.models, hasVoxels); first != vox_.models.end()) {
            // Without a scene graph, the models are the frames of an animation.
            add(*first, {.translation = first->size / 2});
        }
        return std::move(instances_);
    }

private:
    void add(const VoxModel& model, const Transform& transform) {
        voxels_ += model.voxels.size() / 4;
        if (voxels_ > limits_.placedVoxels) failLimit("placed voxels", limits_.placedVoxels);
        instances_.push_back({&model, transform});
    }

    void visit(std::uint32_t id, const Transform& parent, int depth) {
        if (depth > limits_.depth) failLimit("nested nodes, or its graph has a cycle", limits_.depth);
        if (++visits_ > limits_.nodeVisits) failLimit("nodes", limits_.nodeVisits);
        const auto found = vox_.nodes.find(id);
        if (found == vox_.nodes.end()) throw WorldError("the scene lacks node " + std::to_string(id));
        const VoxNode& node = found->second;
        if (node.hidden || (node.layer && vox_.hiddenLayers.contains(*node.layer))) return;
        const Transform transform = parent.then(node);
        if (node.model) {
            if (*node.model >= vox_.models.size())
                throw WorldError("the scene lacks model " + std::to_string(*node.model));
            add(vox_.models[*node.model], transform);
        }
        for (const std::uint32_t child : node.children) visit(child, transform, depth + 1);
    }

    const VoxFile& vox_;
    const VoxLimits& limits_;
    std::vector<Instance> instances_;
    std::uint64_t visits_ = 0;
    std::uint64_t voxels_ = 0;
};

/// Calls visit(block, colour index).
template <typename Visit>
void forEachVoxel(const std::vector<Instance>& instances, Visit visit) {
    for (const auto& [model, transform] : instances) {
        for (std::size_t i = 0; i < model->voxels.size(); i += 4) {
            const Bytes voxel = model->voxels.subspan(i, 4);
            if (voxel[3] == 0) continue;
            // A model turns about the corner nearest its middle. Doubling keeps a voxel's centre whole.
            const glm::ivec3 twiceCentre = 2 * (glm::ivec3(voxel[0], voxel[1], voxel[2]) - model->size / 2) + 1;
            const glm::ivec3 zUp = (transform.rotate(twiceCentre) >> 1) + transform.translation;
            visit(glm::ivec3(zUp.x, zUp.z, -1 - zUp.y), voxel[3]);
        }
    }
}

class VoxSource final : public ColumnSource {
public:
    VoxSource(const VoxFile& vox, BlockTable& table, const VoxLimits& limits) {
        const std::vector<Instance> instances = SceneWalker(vox, limits).instances();
        measure(instances, limits);
        std::array<BlockId, 256> ids{};
        std::unordered_map<std::uint64_t, VoxPatch> patches;
        forEachVoxel(instances, [&](const glm::ivec3& block, std::uint8_t colour) {
            if (ids[colour] == kAir)
                ids[colour] = table.coloured(vox.materials[colour].colour, vox.materials[colour].kind);
            Column& column = columns_[keyOf(block)];
            if (column.pages.empty())
                column.allocate(column.firstSection, column.firstSection + column.sectionCount - 1);
            if (std::exchange(column.cell(block.x & 15, block.y, block.z & 15), ids[colour]) != kAir) return;
            const std::uint64_t section = terracull::sectionKey({block.x >> 4, block.y >> 4, block.z >> 4});
            VoxPatch& patch = patches.try_emplace(section, VoxPatch{block, block}).first->second;
            patch = {glm::min(patch.min, block), glm::max(patch.max, block), patch.voxels + 1};
        });

        std::vector<VoxPatch> list;
        list.reserve(patches.size());
        for (const auto& [section, patch] : patches) {
            list.push_back(patch);
            districts_.insert(columnKey(glm::ivec2(patch.min.x, patch.min.z) >> (4 + kDistrictShift)));
        }
        view_ = viewOfPatches(list);
    }

    Column load(glm::ivec2 pos) const override {
        const auto found = columns_.find(columnKey(pos));
        return found == columns_.end() ? Column{} : found->second;
    }

    Extent extent() const override { return {min_ >> 4, max_ >> 4}; }

    bool mayHold(const ColumnRect& rect) const override {
        if (rect.min == rect.max) return columns_.contains(columnKey(rect.min));
        for (int z = rect.min.y >> kDistrictShift; z <= rect.max.y >> kDistrictShift; ++z) {
            for (int x = rect.min.x >> kDistrictShift; x <= rect.max.x >> kDistrictShift; ++x) {
                if (districts_.contains(columnKey({x, z}))) return true;
            }
        }
        return false;
    }

    std::vector<glm::ivec2> positions() const override {
        std::vector<glm::ivec2> result;
        result.reserve(columns_.size());
        for (const auto& [key, column] : columns_)
            result.emplace_back(static_cast<int>(key >> 32), static_cast<int>(key));
        return result;
    }

    std::optional<Viewpoint> viewpoint() const override { return view_; }

private:
    /// A district is 16 by 16 columns. Levels of detail skip the empty ones, which are most of a sparse scene.
    static constexpr int kDistrictShift = 4;

    static std::uint64_t keyOf(const glm::ivec3& block) { return columnKey({block.x >> 4, block.z >> 4}); }

    /// Finds every column's sections, so that a scene past a limit is refused before its blocks are allocated.
    void measure(const std::vector<Instance>& instances, const VoxLimits& limits) {
        std::uint64_t sections = 0;
        forEachVoxel(instances, [&](const glm::ivec3& block, std::uint8_t) {
            const int y = block.y >> 4;
            if (y < kMinSectionY || y > kMaxSectionY)
                failLimit("voxels above or below the origin", -kMinSectionY * kSectionSize);
            if (std::max(std::abs(block.x), std::abs(block.z)) > kMaxTranslation)
                failLimit("voxels from the origin", kMaxTranslation);
            if (columns_.empty()) min_ = max_ = block;
            min_ = glm::min(min_, block);
            max_ = glm::max(max_, block);
            Column& column =
                columns_.try_emplace(keyOf(block), Column{.firstSection = y, .complete = true}).first->second;
            const int first = std::min(column.firstSection, y);
            const int count = std::max(column.firstSection + column.sectionCount, y + 1) - first;
            sections += count - column.sectionCount;
            if (sections > limits.sections) failLimit("sections of 16 voxels a side", limits.sections);
            column.firstSection = first;
            column.sectionCount = count;
        });
    }

    std::unordered_map<std::uint64_t, Column> columns_;
    glm::ivec3 min_{0};
    glm::ivec3 max_{0};
    std::unordered_set<std::uint64_t> districts_;
    Viewpoint view_;
};

}  // namespace

std::unique_ptr<ColumnSource> placeVox(const VoxFile& vox, BlockTable& table, const VoxLimits& limits,
                                       const LogSink& log) {
    if (const auto frames = std::ranges::count_if(vox.models, hasVoxels); log && vox.nodes.empty() && frames > 1) {
        log("The file has no scene graph, so its " + std::to_string(frames) +
            " models are the frames of an animation; only the first is shown");
    }
    return std::make_unique<VoxSource>(vox, table, limits);
}

}  // namespace viewer
