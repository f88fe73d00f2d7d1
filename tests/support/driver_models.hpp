// Spies that stand in for what a software driver never does: run late, run out of memory, or complain of leaks.
#pragma once

#include "support/gl_spy.hpp"

#include <map>
#include <set>
#include <string>

namespace terracull::test {

/// Whether the call asks the driver for memory.
bool allocates(const GlCall& call);
/// Whether the call may wait for the GPU.
bool waits(const GlCall& call);

/// The GL objects that the library has made and not yet deleted.
class ObjectLedger {
public:
    [[nodiscard]] const std::set<std::pair<std::string, std::uint64_t>>& live() const { return live_; }

private:
    void note(const GlCall& call);

    std::set<std::pair<std::string, std::uint64_t>> live_;
    GlSpy spy_{nullptr, [this](const GlCall& call) { note(call); }};
};

/// Refuses each distinct allocation the first time that it is asked for, as GL_OUT_OF_MEMORY. A call that is tried
/// until it succeeds therefore fails at each of its allocations in turn.
class ScarceMemory {
public:
    /// Runs `action` until it stops throwing OutOfMemory, and `afterFailure` whenever it does.
    void retry(const std::function<void()>& action, const std::function<void()>& afterFailure = nullptr);
    [[nodiscard]] std::size_t refusals() const { return refusals_; }

private:
    void refuse(GlCall& call);

    bool armed_ = false;
    bool errorPending_ = false;
    std::size_t refusals_ = 0;
    std::set<std::array<std::uint64_t, 3>> refused_;
    GlSpy spy_{[this](GlCall& call) { refuse(call); }};
};

/// A GPU that does nothing until catchUp(): no fence signals before, and what it is to read from mapped memory
/// must stay as it was until then. Make it before the instance, so that it sees the memory being mapped.
class LateGpu {
public:
    /// Fails the test if staged bytes were overwritten.
    void catchUp();
    [[nodiscard]] std::size_t readsChecked() const { return readsChecked_; }

private:
    struct Read {
        std::uint32_t buffer;
        const char* source;
        std::string bytes;
    };
    void watch(GlCall& call);
    void read(std::uint32_t buffer, std::size_t offsetBytes, std::size_t sizeBytes);

    std::map<std::uint32_t, const char*> mappings_;
    std::vector<Read> reads_;
    std::set<std::uint64_t> unsignalled_;
    std::size_t readsChecked_ = 0;
    GlSpy spy_{nullptr, [this](GlCall& call) { watch(call); }};
};

}  // namespace terracull::test
