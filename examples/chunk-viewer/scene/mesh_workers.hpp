#pragma once

#include "scene/section_maker.hpp"

#include <terracull/streamer.hpp>

#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>

namespace viewer {

/// Threads that make a Streamer's tasks and deliver them. Its own members are for one thread.
class MeshWorkers {
public:
    /// `streamer` must outlive it. Throws std::system_error if a thread cannot start.
    MeshWorkers(terracull::Streamer& streamer, SectionMaker maker, unsigned threads);

    /// Rethrows what a worker threw.
    void add(std::span<const terracull::SectionTask> tasks);
    /// Does a task on the caller's thread.
    void make(const terracull::SectionTask& task);
    /// Returns sooner if all that was added has been delivered.
    void waitAtMost(std::chrono::milliseconds time);

private:
    void work(const std::stop_token& stop);
    [[nodiscard]] std::vector<terracull::SectionTask> takeRun();

    terracull::Streamer& streamer_;
    const SectionMaker maker_;

    std::mutex mutex_;  // Guards the queue and the two below it.
    std::deque<terracull::SectionTask> queue_;
    std::size_t undelivered_ = 0;
    std::exception_ptr failure_;
    std::condition_variable_any added_;
    std::condition_variable delivered_;

    std::vector<std::jthread> threads_;
};

}  // namespace viewer
