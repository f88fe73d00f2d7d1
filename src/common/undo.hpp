// What lets a call that fails change nothing, whatever was thrown.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>

namespace terracull::detail {

/// Runs `action`, which must not throw, at the end of the scope unless dismiss() has been called by then.
template <typename Action>
class [[nodiscard]] Undo {
public:
    explicit Undo(Action action) : action_(std::move(action)) {}
    Undo(const Undo&) = delete;
    Undo& operator=(const Undo&) = delete;
    ~Undo() {
        if (armed_) action_();
    }

    void dismiss() noexcept { armed_ = false; }

private:
    Action action_;
    bool armed_ = true;
};

/// Makes sure that `vector` can come to hold `size` elements without allocating. Unlike reserve(), it keeps the cost
/// of repeated growth linear.
template <typename Vector>
void makeRoomFor(Vector& vector, std::size_t size) {
    if (size > vector.capacity()) vector.reserve(std::max(size, 2 * vector.capacity()));
}

/// The same, and it gives back room that is several times as much.
template <typename Vector>
void keepRoomFor(Vector& vector, std::size_t size) {
    if (vector.capacity() > 4 * size) vector.shrink_to_fit();
    makeRoomFor(vector, size);
}

}  // namespace terracull::detail
