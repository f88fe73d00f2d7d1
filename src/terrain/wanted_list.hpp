// Turns the sections that a view found too coarse into the children that are missing, in order.
#pragma once

#include "terrain/section_store.hpp"

namespace terracull::detail {

class WantedList {
public:
    /// As Terrain::wanted(). It is made afresh only if the answer can differ from the last.
    [[nodiscard]] std::span<const SectionPos> of(ViewState& view, const SectionStore& sections);

private:
    struct Question {
        std::uint64_t keysDigest = 0;
        std::uint64_t edits = 0;
        glm::dvec3 eye{0.0};

        friend bool operator==(const Question&, const Question&) = default;
    };

    struct Parent {
        int level;
        double distanceSquared;
        std::uint64_t key;
    };

    std::optional<Question> answered_;
    std::vector<Parent> parents_;
    std::vector<SectionPos> children_;
};

}  // namespace terracull::detail
