// Batches of updates on their way from worker threads to the GL thread.
#pragma once

#include <terracull/culler.hpp>

#include <deque>
#include <mutex>

namespace terracull::detail {

template <typename Update>
class UpdateQueue {
public:
    using Batch = std::vector<Update>;

    void push(Batch batch) {
        const std::scoped_lock lock(mutex_);
        batches_.push_back(std::move(batch));
    }

    /// For the one consumer, as discard() is. Applies one batch at least, and more while they fit `uploadBytes`.
    /// `announce` is shown all their updates beforehand. A batch for which `apply` throws stays first.
    template <typename BytesOf, typename Announce, typename Apply>
    CommitResult commit(std::size_t uploadBytes, BytesOf bytesOf, Announce announce, Apply apply) {
        CommitResult result;
        std::size_t chosen = 0;
        // Only what is queued now, so that busy workers cannot keep the caller here.
        for (const std::size_t queued = size(); chosen < queued; ++chosen) {
            const Batch& batch = at(chosen);
            std::size_t bytes = 0;
            for (const Update& update : batch) bytes += bytesOf(update);
            if (chosen > 0 && result.bytes + bytes > uploadBytes) break;
            for (const Update& update : batch) announce(update);
            result.sections += batch.size();
            result.bytes += bytes;
        }
        for (; chosen > 0; --chosen) {
            apply(at(0));
            discard();
        }
        result.batchesLeft = size();
        return result;
    }

    /// Drops the first batch. False if there is none.
    bool discard() {
        const std::scoped_lock lock(mutex_);
        if (batches_.empty()) return false;
        batches_.pop_front();
        return true;
    }

private:
    /// A deque's elements stay put as others are pushed, so it can be used without the lock.
    [[nodiscard]] Batch& at(std::size_t index) {
        const std::scoped_lock lock(mutex_);
        return batches_[index];
    }

    [[nodiscard]] std::size_t size() const {
        const std::scoped_lock lock(mutex_);
        return batches_.size();
    }

    mutable std::mutex mutex_;
    std::deque<Batch> batches_;
};

}  // namespace terracull::detail
