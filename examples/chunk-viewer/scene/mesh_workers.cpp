#include "scene/mesh_workers.hpp"

#include <algorithm>

namespace viewer {

using terracull::SectionTask;

MeshWorkers::MeshWorkers(terracull::Streamer& streamer, SectionMaker maker, unsigned threads)
    : streamer_(streamer), maker_(std::move(maker)) {
    for (unsigned i = 0; i < threads; ++i) threads_.emplace_back([this](const std::stop_token& stop) { work(stop); });
}

void MeshWorkers::add(std::span<const SectionTask> tasks) {
    const std::scoped_lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    if (tasks.empty()) return;
    queue_.insert(queue_.end(), tasks.begin(), tasks.end());
    undelivered_ += tasks.size();
    added_.notify_all();
}

void MeshWorkers::make(const SectionTask& task) {
    terracull::SectionUpdate made = maker_.section(task.pos);
    streamer_.deliver(task, std::move(made.mesh).value_or(terracull::SectionMesh{}), made.leaf);
}

void MeshWorkers::waitAtMost(std::chrono::milliseconds time) {
    std::unique_lock lock(mutex_);
    delivered_.wait_for(lock, time, [&] { return undelivered_ == 0 || failure_; });
}

/// A column or a family reads the same chunks throughout, so a second worker on it would only wait for them.
std::vector<SectionTask> MeshWorkers::takeRun() {
    const SectionTask first = queue_.front();
    const auto end = std::find_if(queue_.begin() + 1, queue_.end(), [&](const SectionTask& task) {
        if (task.pos.level != first.pos.level) return true;
        if (task.pos.level < maker_.maxLevel) return task.pos.parent() != first.pos.parent();
        return task.pos.x != first.pos.x || task.pos.z != first.pos.z;
    });
    std::vector<SectionTask> run(queue_.begin(), end);
    queue_.erase(queue_.begin(), end);
    return run;
}

void MeshWorkers::work(const std::stop_token& stop) {
    try {
        std::unique_lock lock(mutex_);
        while (added_.wait(lock, stop, [&] { return !queue_.empty(); }) && !stop.stop_requested()) {
            const std::vector<SectionTask> run = takeRun();
            lock.unlock();
            for (const SectionTask& task : run) {
                if (!stop.stop_requested() && streamer_.wants(task)) make(task);
            }
            lock.lock();
            undelivered_ -= run.size();
            if (undelivered_ == 0) delivered_.notify_one();
        }
    } catch (...) {
        const std::scoped_lock lock(mutex_);
        failure_ = std::current_exception();
        delivered_.notify_one();
    }
}

}  // namespace viewer
