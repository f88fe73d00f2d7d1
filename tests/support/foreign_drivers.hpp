// Spies that imitate what other drivers do differently. Make each before the instance.
#pragma once

#include "support/gl_spy.hpp"

#include <map>
#include <set>
#include <string>

namespace terracull::test {

/// Makes each call that `fails` picks do nothing and raise `error`, as GL does with one that it refuses.
class Refusals {
public:
    Refusals(std::function<bool(const GlCall&)> fails, std::uint32_t error);
    [[nodiscard]] std::size_t count() const { return count_; }

private:
    std::size_t count_ = 0;
    bool pending_ = false;
    GlSpy spy_;
};

/// `name` must outlive the spy.
GlSpy rendererNamed(const char* name);

/// spiedLoader(), but without the functions whose names start with one of these.
GlLoader loaderWithout(const std::vector<std::string>& prefixes);

/// Whether a blit of depth is between unlike formats, which GL lets a driver refuse.
bool blitsUnlikeDepths(const GlCall& call);

/// A fence signals only once it has been flushed.
class UnflushedFences {
private:
    void watch(GlCall& call);

    std::set<std::uint64_t> unflushed_;
    GlSpy spy_{nullptr, [this](GlCall& call) { watch(call); }};
};

/// Fails the test if a dispatch or a draw has an active block with no buffer, or with one too small for it.
class BlockBindingCheck {
public:
    [[nodiscard]] std::size_t blocksChecked() const { return blocksChecked_; }

private:
    void check(const GlCall& call);

    std::size_t blocksChecked_ = 0;
    GlSpy spy_{[this](const GlCall& call) { check(call); }};
};

/// Finds the dispatches that read the depth attachment of the bound framebuffer, and fails the test for each that has
/// no texture barrier between it and the library's last draw or clear.
class AttachedDepthCheck {
public:
    /// How many each shader made, by its label.
    [[nodiscard]] std::map<std::string, std::size_t> reads() const { return reads_; }

private:
    void check(const GlCall& call);

    bool hasBarrier_ = false;
    std::map<std::string, std::size_t> reads_;
    GlSpy spy_{[this](const GlCall& call) { check(call); }};
};

/// The text of each shader that is compiled.
class ShaderTexts {
public:
    [[nodiscard]] std::size_t countWith(std::string_view part) const;

private:
    std::vector<std::string> texts_;
    GlSpy spy_{[this](const GlCall& call) {
        if (call.name == "glShaderSource") texts_.emplace_back(call.pointer<const char*>(2)[0]);
    }};
};

/// Replaces the first `from` in each shader that has one.
GlSpy rewriteShaders(const std::string& from, const std::string& to);

}  // namespace terracull::test
