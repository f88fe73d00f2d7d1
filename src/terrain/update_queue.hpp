// Batches of updates on their way from worker threads to the GL thread.
#pragma once

#include <terracull/terrain.hpp>

#include <deque>
#include <mutex>

namespace terracull::detail {

class UpdateQueue {
public:
    using Batch = std::vector<SectionUpdate>;

    void push(Batch batch) {
        const std::scoped_lock lock(mutex_);
        batches_.push_back(std::move(batch));
    }

    /// For the one consumer. A deque's elements stay put as others are pushed, so it can be read without the lock.
    [[nodiscard]] const Batch* front() const {
        const std::scoped_lock lock(mutex_);
        return batches_.empty() ? nullptr : &batches_.front();
    }

    void pop() {
        const std::scoped_lock lock(mutex_);
        batches_.pop_front();
    }

    [[nodiscard]] std::size_t size() const {
        const std::scoped_lock lock(mutex_);
        return batches_.size();
    }

private:
    mutable std::mutex mutex_;
    std::deque<Batch> batches_;
};

}  // namespace terracull::detail
