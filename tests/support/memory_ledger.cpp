#include "support/memory_ledger.hpp"

#include "support/driver_models.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <span>
#include <utility>

namespace terracull::test {

MemoryLedger::Counts MemoryLedger::take() {
    return std::exchange(counts_, {});
}

void MemoryLedger::note(const GlCall& call) {
    if (call.skip) return;
    counts_.allocations += allocates(call) ? 1 : 0;
    if (call.name == "glNamedBufferStorage") {
        buffers_[call.word(0)] = {call.arguments[1]};
    } else if (call.name == "glObjectLabel" && call.word(0) == GL_BUFFER) {
        const std::string_view label = call.pointer<const char>(3);
        Known& buffer = buffers_[call.word(1)];
        buffer.isPage = label == "terracull faces" || label == "terracull clusters" || label == "terracull vertices";
        buffer.isStaging = label == "terracull staging ring" || label == "terracull scattered uploads";
        counts_.allocatedBytes += buffer.isStaging ? 0 : buffer.bytes;
        pageBytes_ += buffer.isPage ? buffer.bytes : 0;
        mostPageBytes_ = std::max(mostPageBytes_, pageBytes_);
    } else if (call.name == "glCopyNamedBufferSubData") {
        ++counts_.copies;
        counts_.movedBytes += buffers_[call.word(0)].isStaging ? 0 : call.arguments[4];
    } else if (call.name == "glDeleteBuffers") {
        for (const GLuint name : std::span(call.pointer<GLuint>(1), call.word(0))) {
            pageBytes_ -= buffers_[name].isPage ? buffers_[name].bytes : 0;
            buffers_.erase(name);
        }
    }
}

}  // namespace terracull::test
