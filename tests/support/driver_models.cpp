#include "support/driver_models.hpp"

#include <terracull/error.hpp>

#include <glad/gl.h>
#include <gtest/gtest.h>

#include <span>

namespace terracull::test {

bool allocates(const GlCall& call) {
    return (call.name.find("Storage") != std::string_view::npos && call.name != "glShaderStorageBlockBinding") ||
           call.name == "glNamedBufferData" || call.name == "glBufferData" || call.name.starts_with("glTexImage");
}

bool waits(const GlCall& call) {
    return call.name == "glFinish" || call.name == "glReadPixels" || call.name.starts_with("glMap") ||
           (call.name == "glClientWaitSync" && call.arguments[2] != 0) ||
           (call.name.starts_with("glGet") && (call.name.ends_with("SubData") || call.name.ends_with("Image")));
}

void ObjectLedger::note(const GlCall& call) {
    if (call.skip) return;
    if (call.name == "glFenceSync") live_.emplace("Sync", call.result);
    for (const std::string_view verb : {"glCreate", "glGen", "glDelete"}) {
        if (!call.name.starts_with(verb) || call.name.starts_with("glGenerate")) continue;
        std::string kind(call.name.substr(verb.size()));
        const bool deletes = verb == "glDelete";
        std::vector<std::uint64_t> names{deletes ? call.arguments[0] : call.result};
        if (kind == "ShaderProgramv") kind = "Program";
        if (kind.ends_with('s')) {
            const std::size_t count = verb == "glCreate" && (kind == "Textures" || kind == "Queries") ? 1 : 0;
            const GLuint* first = call.pointer<GLuint>(count + 1);
            names.assign(first, first + call.word(count));
        }
        for (const std::uint64_t name : names) {
            if (deletes) {
                live_.erase({kind, name});
            } else {
                live_.emplace(kind, name);
            }
        }
    }
}

void ScarceMemory::refuse(GlCall& call) {
    if (call.name == "glGetError" && errorPending_) {
        errorPending_ = false;
        call.skip = true;
        call.result = GL_OUT_OF_MEMORY;
    }
    if (!armed_ || !allocates(call)) return;
    // Names change from one try to the next, and data pointers may; sizes and formats do not.
    const bool buffer = call.name.find("Buffer") != std::string_view::npos;
    if (!refused_.insert({call.arguments[1], buffer ? 0 : call.arguments[2], call.arguments[3]}).second) return;
    call.skip = errorPending_ = true;
    ++refusals_;
}

void ScarceMemory::retry(const std::function<void()>& action, const std::function<void()>& afterFailure) {
    refused_.clear();
    while (true) {
        const std::size_t refusalsBefore = refusals_;
        try {
            armed_ = true;
            action();
            armed_ = false;
            return;
        } catch (const Error& error) {
            armed_ = false;
            if (error.code() != ErrorCode::OutOfMemory || refusals_ == refusalsBefore) throw;
        }
        if (afterFailure) afterFailure();
    }
}

void LateGpu::read(std::uint32_t buffer, std::size_t offsetBytes, std::size_t sizeBytes) {
    const auto mapping = mappings_.find(buffer);
    if (mapping == mappings_.end()) return;
    const char* source = mapping->second + offsetBytes;
    reads_.push_back({buffer, source, std::string(source, sizeBytes)});
}

void LateGpu::watch(GlCall& call) {
    if (call.name == "glMapNamedBufferRange" && (call.word(3) & GL_MAP_WRITE_BIT) != 0) {
        mappings_[call.word(0)] = reinterpret_cast<const char*>(call.result) - call.arguments[1];
    } else if (call.name == "glCopyNamedBufferSubData") {
        read(call.word(0), call.arguments[2], call.arguments[4]);
    } else if (call.name == "glBindBuffersRange" && call.arguments[3] != 0) {
        for (std::uint32_t i = 0; i < call.word(2); ++i) {
            read(call.pointer<GLuint>(3)[i], call.pointer<GLintptr>(4)[i], call.pointer<GLsizeiptr>(5)[i]);
        }
    } else if (call.name == "glDeleteBuffers") {
        for (const GLuint buffer : std::span(call.pointer<GLuint>(1), call.word(0))) {
            mappings_.erase(buffer);
            std::erase_if(reads_, [&](const Read& pending) { return pending.buffer == buffer; });
        }
    } else if (call.name == "glFenceSync") {
        unsignalled_.insert(call.result);
    } else if (call.name == "glGetSynciv" && unsignalled_.contains(call.arguments[0])) {
        *call.pointer<GLint>(4) = GL_UNSIGNALED;
    } else if (call.name == "glClientWaitSync" && unsignalled_.contains(call.arguments[0])) {
        call.result = GL_TIMEOUT_EXPIRED;
    }
}

void LateGpu::catchUp() {
    std::size_t overwritten = 0;
    for (const Read& pending : reads_) {
        overwritten += std::string_view(pending.source, pending.bytes.size()) == pending.bytes ? 0 : 1;
    }
    EXPECT_EQ(overwritten, 0U) << "staging memory was reused before the GPU had read it";
    readsChecked_ += reads_.size();
    reads_.clear();
    unsignalled_.clear();
    glFinish();
}

}  // namespace terracull::test
