// How the library reaches the host's OpenGL context and log.
// Threads: both callbacks run on the thread that called the library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>
#include <type_traits>

namespace terracull {

/// The name of a GL object.
using GlName = std::uint32_t;

/// A get-proc-address function, as GLFW, EGL or SDL has it. It must resolve core functions too, which
/// wglGetProcAddress alone does not. It is called only while an object is being made.
class GlLoader {
public:
    using Function = void (*)();

    GlLoader() = default;
    template <typename Load, typename = std::enable_if_t<std::is_pointer_v<std::invoke_result_t<Load, const char*>>>>
    GlLoader(Load load) {
        if constexpr (std::is_constructible_v<Load, std::nullptr_t>) {
            if (!load) return;
        }
        load_ = [load](const char* name) { return reinterpret_cast<Function>(load(name)); };
    }

    Function operator()(const char* name) const { return load_ ? load_(name) : nullptr; }

private:
    std::function<Function(const char*)> load_;
};

enum class LogLevel { Debug, Info, Warning };
using LogCallback = std::function<void(LogLevel level, std::string_view message)>;

}  // namespace terracull
