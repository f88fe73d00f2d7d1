#include "terrain/wanted_list.hpp"

#include <glm/geometric.hpp>

namespace terracull::detail {
namespace {

/// The GPU lists them in a different order each time.
std::uint64_t digestOf(std::span<const std::uint64_t> keys) {
    std::uint64_t sum = keys.size();
    for (std::uint64_t key : keys) {
        for (int round = 0; round < 2; ++round) key = (key ^ key >> 31) * 0x9E3779B97F4A7C15;
        sum += key ^ key >> 29;
    }
    return sum;
}

}  // namespace

std::span<const SectionPos> WantedList::of(ViewState& view, const SectionStore& sections) {
    view.reports.poll(view.frame.tables, view.passes);
    const std::span<const std::uint64_t> keys = view.reports.reportedKeys();
    const ViewCamera& camera = view.frame.camera;
    const Question question{digestOf(keys), sections.edits(),
                            camera.isSet() ? camera.frustum("wanted()").eye() : glm::dvec3(0.0)};
    if (std::exchange(answered_, std::nullopt) != question) {
        parents_.clear();
        for (const std::uint64_t key : keys) {
            const SectionPos pos = sectionPos(key);
            const glm::dvec3 away = glm::dvec3(pos.origin() + pos.sizeBlocks() / 2) - question.eye;
            parents_.push_back({pos.level, glm::dot(away, away), key});
        }
        std::ranges::sort(parents_, {}, [](const Parent& parent) {
            return std::tuple(-parent.level, parent.distanceSquared, parent.key);
        });
        // Siblings stay together, since none of them shows until all are there.
        children_.clear();
        for (const Parent& parent : parents_) {
            const SectionPos pos = sectionPos(parent.key);
            const std::uint32_t resident = sections.residentChildren(pos);
            for (int i = 0; i < kSectionChildren; ++i) {
                if ((resident >> i & 1) == 0) children_.push_back(pos.child(i));
            }
        }
    }
    answered_ = question;
    return children_;
}

}  // namespace terracull::detail
