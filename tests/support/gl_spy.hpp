// A GL function table that lets a test watch, alter or refuse each call that the library makes.
#pragma once

#include <terracull/context.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

namespace terracull::test {

struct GlCall {
    std::string_view name;
    std::array<std::uint64_t, 15> arguments{};  ///< Floating-point ones are not kept.
    std::uint64_t result = 0;
    bool skip = false;  ///< Set by a `before` hook: the driver never sees the call, which returns `result`.

    template <typename T>
    [[nodiscard]] T* pointer(std::size_t index) const {
        return reinterpret_cast<T*>(arguments[index]);
    }
    [[nodiscard]] std::uint32_t word(std::size_t index) const { return static_cast<std::uint32_t>(arguments[index]); }
};

/// The driver's functions, each wrapped. The tests' own GL calls do not go through it.
GlLoader spiedLoader();

/// Sees every call made through spiedLoader() for as long as it lives.
class GlSpy {
public:
    using Hook = std::function<void(GlCall&)>;

    explicit GlSpy(Hook beforeCall, Hook afterCall = nullptr);
    GlSpy(const GlSpy&) = delete;
    GlSpy& operator=(const GlSpy&) = delete;
    ~GlSpy();

    const Hook before;
    const Hook after;
};

class GlRecorder {
public:
    [[nodiscard]] const std::vector<GlCall>& calls() const { return calls_; }
    /// How many calls have a name that starts with `prefix`.
    [[nodiscard]] std::size_t count(std::string_view prefix) const;

private:
    std::vector<GlCall> calls_;
    GlSpy spy_{nullptr, [this](const GlCall& call) { calls_.push_back(call); }};
};

/// Makes every glGet of `parameter` answer `value`.
GlSpy injectLimit(std::uint32_t parameter, std::int64_t value);

/// True while this thread is inside the driver, or a hook, on the library's behalf.
bool insideGlCall();

}  // namespace terracull::test
