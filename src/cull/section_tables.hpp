// What the GPU knows of the world, which all views share.
#pragma once

#include "cull/group_table.hpp"
#include "gl/error_watch.hpp"

namespace terracull::detail {

class SectionTables {
public:
    /// Throws OutOfMemory.
    SectionTables(const Device& gl, StagingRing& ring, std::uint32_t initialSlots)
        : records(gl, initialSlots), groups(gl), gl_(gl), ring_(ring) {}

    /// Call at each edit. A view's frame holds only while the epoch is the one that it began in.
    void endFrames() noexcept { ++epoch_; }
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

    /// Uploads what has changed. If that throws OutOfMemory or GlFailed, the next call uploads it again.
    void upload() {
        if (!records.hasChanges() && !groups.hasChanges()) return;
        const ErrorWatch errors(gl_);
        groups.send(ring_, records);
        records.send(ring_);
        errors.check("uploading sections");
        groups.forgetChanges();
        records.forgetChanges();
    }

    [[nodiscard]] MemoryStats memory() const {
        return {.liveBytes = records.memory().liveBytes + groups.memory().liveBytes,
                .reservedBytes = records.memory().reservedBytes + groups.memory().reservedBytes,
                .stagingBytes = ring_.bytes()};
    }

    RecordTable records;
    GroupTable groups;

private:
    const Device& gl_;
    StagingRing& ring_;
    std::uint64_t epoch_ = 1;
};

}  // namespace terracull::detail
