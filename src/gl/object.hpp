// Move-only owners of GL objects.
#pragma once

#include "gl/device.hpp"

#include <utility>

namespace terracull::detail {

/// `Delete` is the member of the function table that frees a `Name`.
template <auto Delete, typename Name = GLuint>
class Object {
public:
    Object() = default;
    Object(const Device& gl, Name name) : gl_(&gl), name_(name) {}
    Object(Object&& other) noexcept : gl_(other.gl_), name_(std::exchange(other.name_, Name{})) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(gl_, other.gl_);
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object() {
        if (name_ == Name{}) return;
        if constexpr (std::is_invocable_v<decltype(gl_->*Delete), Name>) {
            (gl_->*Delete)(name_);
        } else {
            (gl_->*Delete)(1, &name_);
        }
    }

    [[nodiscard]] Name name() const { return name_; }
    explicit operator bool() const { return name_ != Name{}; }

private:
    const Device* gl_ = nullptr;
    Name name_{};
};

using Framebuffer = Object<&GladGLContext::DeleteFramebuffers>;
using Sampler = Object<&GladGLContext::DeleteSamplers>;
using VertexArray = Object<&GladGLContext::DeleteVertexArrays>;

/// `create` is the member of the function table that makes an `Owner`'s kind of object.
template <typename Owner>
Owner createObject(const Device& gl, void(GLAD_API_PTR* create)(GLsizei, GLuint*)) {
    GLuint name = 0;
    create(1, &name);
    return {gl, name};
}

/// GL takes offsets into bound buffers as pointers.
inline const void* asPointer(std::size_t offsetBytes) {
    return reinterpret_cast<const void*>(offsetBytes);
}

}  // namespace terracull::detail
