// The sections that a host has been asked to make, in jobs that go into the Terrain whole.
// Threads: deliver() and wants() on any; all else on one.
#pragma once

#include <terracull/streamer.hpp>

#include <list>
#include <mutex>
#include <unordered_map>

namespace terracull::detail {

class JobBoard {
public:
    struct Job {
        std::optional<std::uint64_t> unit;   ///< What it loads. None for an edit.
        std::vector<SectionUpdate> updates;  ///< Once done() has listed it, no other thread touches these.
        std::vector<std::uint64_t> tickets;  ///< By update; 0 once it has its mesh.
        std::uint64_t number = 0;            ///< Jobs are numbered from 1 as they are opened.
        bool urgent = false;                 ///< An edit, or a unit that must appear with one.
        int restarts = 0;
    };
    using Handle = std::list<Job>::iterator;

    /// Each update that has no mesh becomes a task.
    Handle open(std::optional<std::uint64_t> unit, std::vector<SectionUpdate> updates, bool urgent);
    /// Asks for one section, and gives up on any earlier task for it.
    void ask(Handle job, std::size_t index);
    /// Gives up on one section, so that the job is done without it.
    void withdraw(Handle job, std::size_t index);
    void close(Handle job) noexcept;

    bool deliver(std::uint64_t ticket, SectionUpdate update);
    [[nodiscard]] bool wants(std::uint64_t ticket) const;

    /// Edits first, and then in the order in which they were opened.
    [[nodiscard]] std::vector<Handle> done();
    /// Open ones, made or not.
    [[nodiscard]] std::size_t urgentJobs() const;
    /// Of the open jobs, made or not.
    [[nodiscard]] std::size_t sections() const { return sections_; }
    [[nodiscard]] std::uint64_t lastNumber() const { return lastNumber_; }
    /// Whether a job that loads a unit is open, with this number or a lower.
    [[nodiscard]] bool isLoadingUpTo(std::uint64_t number) const;
    /// Those since the last call that are still wanted, edits first.
    [[nodiscard]] std::span<const SectionTask> takeTasks();

private:
    mutable std::mutex mutex_;  // Guards the jobs' updates and tickets, and `open_`.
    std::list<Job> jobs_;
    std::unordered_map<std::uint64_t, std::pair<Handle, std::size_t>> open_;
    std::uint64_t lastNumber_ = 0;
    std::size_t sections_ = 0;
    std::vector<SectionTask> asked_;
    std::vector<SectionTask> taken_;
};

}  // namespace terracull::detail
