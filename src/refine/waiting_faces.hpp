#pragma once

#include "common/recent_peak.hpp"
#include "common/undo.hpp"
#include "refine/place.hpp"

#include <span>
#include <vector>

namespace terracull::detail {

/// What goes into a place: its faces, its clusters' words and its vertices.
using FaceBytes = std::array<std::span<const std::byte>, 3>;

/// The contents of places that have been filled since the last frame. They are uploaded together, in few calls.
class WaitingFaces {
public:
    /// The faces are padded to `faceBytes`, so that those of neighbouring places touch.
    void add(Place& place, const FaceBytes& contents, std::size_t faceBytes) {
        const Item item{&place, bytes_.size(), {faceBytes, contents[1].size(), contents[2].size()}};
        makeRoomFor(bytes_, bytes_.size() + item.sizes[0] + item.sizes[1] + item.sizes[2]);
        items_.push_back(item);
        for (std::size_t i = 0; i < contents.size(); ++i) {
            bytes_.insert(bytes_.end(), contents[i].begin(), contents[i].end());
            bytes_.resize(bytes_.size() + item.sizes[i] - contents[i].size());
        }
        place.waitsAt = static_cast<std::uint32_t>(items_.size() - 1);
        mostBytes_.note(bytes_.size());
    }

    [[nodiscard]] bool has(const Place& place) const {
        return place.waitsAt < items_.size() && items_[place.waitsAt].place == &place;
    }

    void drop(const Place& place) noexcept {
        if (has(place)) items_[place.waitsAt].place = nullptr;
    }

    [[nodiscard]] FaceBytes of(const Place& place) const {
        const Item& item = items_[place.waitsAt];
        const std::span<const std::byte> all = std::span(bytes_).subspan(item.first);
        return {all.first(item.sizes[0]), all.subspan(item.sizes[0], item.sizes[1]),
                all.subspan(item.sizes[0] + item.sizes[1], item.sizes[2])};
    }

    template <typename Use>
    void forEach(Use use) const {
        for (const Item& item : items_) {
            if (item.place != nullptr) use(*item.place, of(*item.place));
        }
    }

    void clear() noexcept {
        items_.clear();
        bytes_.clear();
    }

    /// Gives back the memory of a burst, after a while.
    void endFrame() {
        if (!mostBytes_.endFrame() || bytes_.capacity() <= 4 * mostBytes_.get()) return;
        bytes_.shrink_to_fit();
        items_.shrink_to_fit();
    }

    [[nodiscard]] bool isEmpty() const { return items_.empty(); }
    [[nodiscard]] std::size_t bytes() const { return bytes_.size(); }

private:
    struct Item {
        const Place* place;
        std::size_t first;
        std::array<std::size_t, 3> sizes;
    };

    std::vector<Item> items_;
    std::vector<std::byte> bytes_;
    RecentPeak mostBytes_;
};

}  // namespace terracull::detail
