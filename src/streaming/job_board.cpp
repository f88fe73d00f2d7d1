#include "streaming/job_board.hpp"

#include "common/undo.hpp"

#include <algorithm>
#include <atomic>

namespace terracull::detail {

void JobBoard::ask(Handle job, std::size_t index) {
    // Shared by all, so that a streamer takes no result that was meant for one before it.
    static std::atomic<std::uint64_t> lastTicket = 0;
    const std::uint64_t ticket = ++lastTicket;
    asked_.push_back({job->updates[index].pos, ticket, job->urgent});
    const std::scoped_lock lock(mutex_);
    open_.emplace(ticket, std::pair(job, index));
    open_.erase(std::exchange(job->tickets[index], ticket));
}

JobBoard::Handle JobBoard::open(std::optional<std::uint64_t> unit, std::vector<SectionUpdate> updates, bool urgent) {
    const std::size_t count = updates.size();
    const auto job = jobs_.insert(unit ? jobs_.end() : jobs_.begin(),
                                  {unit, std::move(updates), std::vector<std::uint64_t>(count), ++lastNumber_, urgent});
    sections_ += count;
    Undo undo([&] { close(job); });
    for (std::size_t i = 0; i < count; ++i) {
        if (!job->updates[i].mesh) ask(job, i);
    }
    undo.dismiss();
    return job;
}

void JobBoard::withdraw(Handle job, std::size_t index) {
    const std::scoped_lock lock(mutex_);
    open_.erase(std::exchange(job->tickets[index], 0));
}

void JobBoard::close(Handle job) noexcept {
    const std::scoped_lock lock(mutex_);
    for (const std::uint64_t ticket : job->tickets) open_.erase(ticket);
    sections_ -= job->updates.size();
    jobs_.erase(job);
}

bool JobBoard::deliver(std::uint64_t ticket, SectionUpdate update) {
    const std::scoped_lock lock(mutex_);
    const auto found = open_.find(ticket);
    if (found == open_.end()) return false;
    const auto [job, index] = found->second;
    SectionUpdate& made = job->updates[index];
    made.mesh = std::move(update.mesh);
    made.leaf = update.leaf;
    made.words = std::move(update.words);
    job->tickets[index] = 0;
    open_.erase(found);
    return true;
}

bool JobBoard::wants(std::uint64_t ticket) const {
    const std::scoped_lock lock(mutex_);
    return open_.contains(ticket);
}

std::vector<JobBoard::Handle> JobBoard::done() {
    std::vector<Handle> found;
    const std::scoped_lock lock(mutex_);
    for (auto job = jobs_.begin(); job != jobs_.end(); ++job) {
        if (std::ranges::all_of(job->tickets, [](std::uint64_t ticket) { return ticket == 0; })) found.push_back(job);
    }
    return found;
}

std::size_t JobBoard::urgentJobs() const {
    return std::ranges::count(jobs_, true, &Job::urgent);
}

bool JobBoard::isLoadingUpTo(std::uint64_t number) const {
    const auto oldest = std::ranges::find_if(jobs_, [](const Job& job) { return job.unit.has_value(); });
    return oldest != jobs_.end() && oldest->number <= number;
}

std::span<const SectionTask> JobBoard::takeTasks() {
    std::swap(asked_, taken_);
    asked_.clear();
    std::erase_if(taken_, [this](const SectionTask& task) { return !wants(task.ticket); });
    std::stable_partition(taken_.begin(), taken_.end(), [](const SectionTask& task) { return task.urgent; });
    return taken_;
}

}  // namespace terracull::detail
