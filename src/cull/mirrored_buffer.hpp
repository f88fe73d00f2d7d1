#pragma once

#include "common/undo.hpp"
#include "gl/uploader.hpp"

#include <algorithm>
#include <vector>

namespace terracull::detail {

/// An array on the CPU with a copy on the GPU, to which only changed elements are sent.
template <typename T>
class MirroredArray {
public:
    const T& operator[](std::uint32_t index) const { return elements_[index]; }

    /// Makes the array reach to `index`. After that, edit() allocates nothing.
    void reach(std::uint32_t index) {
        if (index < elements_.size()) return;
        makeRoomFor(changed_, index + 1);
        isChanged_.resize(index + 1);
        elements_.resize(index + 1);
    }

    T& edit(std::uint32_t index) noexcept {
        if (!isChanged_[index]) changed_.push_back(index);
        isChanged_[index] = true;
        return elements_[index];
    }

    /// The elements that the next send() will send, some perhaps past the end.
    [[nodiscard]] std::span<const std::uint32_t> changed() const { return changed_; }

    /// Sends the changes among the first `count` elements, neighbours together.
    void send(Uploader& uploader, std::uint32_t count, const Buffer& copy, std::size_t offsetBytes) {
        std::ranges::sort(changed_);
        for (std::size_t first = 0, last = 0; first < changed_.size() && changed_[first] < count; first = ++last) {
            while (last + 1 < changed_.size() && changed_[last + 1] == changed_[last] + 1 &&
                   changed_[last + 1] < count) {
                ++last;
            }
            const std::span<const T> run(&elements_[changed_[first]], last - first + 1);
            uploader.add(copy, offsetBytes + changed_[first] * sizeof(T), std::as_bytes(run));
        }
    }

    /// For once they are known to have arrived.
    void forgetChanges() noexcept {
        for (const std::uint32_t index : changed_) isChanged_[index] = false;
        changed_.clear();
    }

private:
    std::vector<T> elements_;
    std::vector<bool> isChanged_;
    std::vector<std::uint32_t> changed_;
};

/// One whose copy is a buffer of its own.
template <typename T>
class MirroredBuffer : public MirroredArray<T> {
public:
    MirroredBuffer(const Device& gl, const char* label) : buffer_(gl, label) {}

    /// Sizes the copy for the first `count` elements. Throws as Buffer::fit() does.
    void fit(std::size_t count) { buffer_.fit(count * sizeof(T), Buffer::Contents::Kept); }
    void send(Uploader& uploader, std::uint32_t count) { MirroredArray<T>::send(uploader, count, buffer_, 0); }

    [[nodiscard]] const Buffer& buffer() const { return buffer_; }

private:
    Buffer buffer_;
};

}  // namespace terracull::detail
