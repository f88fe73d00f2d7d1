#include "support/gl_spy.hpp"

#include <glad/gl.h>
#include <headless_context.h>

#include <algorithm>
#include <type_traits>

namespace terracull::test {
namespace {

std::vector<const GlSpy*> spies;
thread_local bool inside = false;

template <typename T>
std::uint64_t toWord(T value) {
    if constexpr (std::is_pointer_v<T>) return reinterpret_cast<std::uint64_t>(value);
    if constexpr (std::is_integral_v<T>) return static_cast<std::uint64_t>(value);
    return 0;
}

bool enter(GlCall& call) {
    inside = true;
    for (const GlSpy* spy : spies) {
        if (spy->before) spy->before(call);
    }
    return !call.skip;
}

void leave(GlCall& call) {
    for (const GlSpy* spy : spies) {
        if (spy->after) spy->after(call);
    }
    inside = false;
}

struct Entry {
    std::string_view name;
    GlLoader::Function wrapper;
    GlLoader::Function driver;
};

Entry& entry(int index);

// Shared by all functions of one signature, which keeps this file quick to compile.
template <typename Result, typename... Arguments>
Result forward(int index, Arguments... arguments) {
    GlCall call{entry(index).name, {toWord(arguments)...}};
    const auto driver = reinterpret_cast<Result (*)(Arguments...)>(entry(index).driver);
    if constexpr (std::is_void_v<Result>) {
        if (enter(call)) driver(arguments...);
        leave(call);
    } else {
        if (enter(call)) call.result = toWord(driver(arguments...));
        leave(call);
        if constexpr (std::is_pointer_v<Result>) {
            return reinterpret_cast<Result>(call.result);
        } else {
            return static_cast<Result>(call.result);
        }
    }
}

template <int index, typename Result, typename... Arguments>
Result wrapper(Arguments... arguments) {
    return forward<Result>(index, arguments...);
}

// The pointer type picks the wrapper's signature.
constexpr int kFirstIndex = __COUNTER__ + 1;
#define GL_FUNCTION(name) \
    {#name, reinterpret_cast<GlLoader::Function>(decltype(glad_##name){wrapper<__COUNTER__ - kFirstIndex>}), nullptr},
Entry entries[] = {
#include "gl_functions.inc"
};

Entry& entry(int index) {
    return entries[index];
}

GlLoader::Function load(const char* name) {
    const GlLoader::Function driver = headlessGetProcAddress(name);
    Entry* found = std::ranges::find(entries, name, &Entry::name);
    if (driver == nullptr || found == std::end(entries)) return driver;
    found->driver = driver;
    return found->wrapper;
}

}  // namespace

GlLoader spiedLoader() {
    return load;
}

GlSpy::GlSpy(Hook beforeCall, Hook afterCall) : before(std::move(beforeCall)), after(std::move(afterCall)) {
    spies.push_back(this);
}

GlSpy::~GlSpy() {
    std::erase(spies, this);
}

std::size_t GlRecorder::count(std::string_view prefix) const {
    return std::ranges::count_if(calls_, [&](const GlCall& call) { return call.name.starts_with(prefix); });
}

GlSpy injectLimit(std::uint32_t parameter, std::int64_t value) {
    return GlSpy(nullptr, [=](const GlCall& call) {
        if (call.word(0) != parameter) return;
        if (call.name == "glGetIntegerv") *call.pointer<GLint>(1) = static_cast<GLint>(value);
        if (call.name == "glGetIntegeri_v") *call.pointer<GLint>(2) = static_cast<GLint>(value);
        if (call.name == "glGetInteger64v") *call.pointer<GLint64>(1) = value;
        if (call.name == "glGetInteger64i_v") *call.pointer<GLint64>(2) = value;
    });
}

bool insideGlCall() {
    return inside;
}

}  // namespace terracull::test
