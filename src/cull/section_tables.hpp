// What the GPU knows of the world, which all views share.
#pragma once

#include "cull/group_table.hpp"
#include "gl/error_watch.hpp"

namespace terracull::detail {

class SectionTables {
public:
    /// Throws OutOfMemory.
    SectionTables(const Device& gl, std::uint32_t initialSlots) : records(gl, initialSlots), groups(gl) {}

    /// Call at each edit. No view's frame holds beyond one.
    void endFrames() noexcept { lastEdit_ = ++epoch_; }
    /// For a change that frames outlast, but that a report must tell from what came before.
    void advanceEpoch() noexcept { ++epoch_; }
    [[nodiscard]] bool editedSince(std::uint64_t epoch) const { return lastEdit_ > epoch; }
    [[nodiscard]] std::uint64_t epoch() const { return epoch_; }

    /// Throws as Buffer::fit() does.
    void fit() {
        records.fit();
        groups.fit();
    }

    /// For after removals, which cannot be refused and need no more room than there is.
    void shrinkIfAble() noexcept {
        try {
            fit();
        } catch (...) {
            // Too large is still correct.
        }
    }

    [[nodiscard]] bool hasChanges() const { return records.hasChanges() || groups.hasChanges(); }

    void send(Uploader& uploader) {
        groups.send(uploader, records);
        records.send(uploader);
    }

    /// For once they are known to have arrived.
    void forgetChanges() noexcept {
        groups.forgetChanges();
        records.forgetChanges();
    }

    [[nodiscard]] MemoryStats memory() const {
        return {.liveBytes = records.memory().liveBytes + groups.memory().liveBytes,
                .reservedBytes = records.memory().reservedBytes + groups.memory().reservedBytes};
    }

    RecordTable records;
    GroupTable groups;

private:
    std::uint64_t epoch_ = 1;
    std::uint64_t lastEdit_ = 1;
};

}  // namespace terracull::detail
