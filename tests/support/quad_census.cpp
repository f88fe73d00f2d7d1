#include "support/quad_census.hpp"

#include "support/gl_context.hpp"

#include <algorithm>

namespace terracull::test {
namespace {
constexpr std::size_t kMostTriangles = 1 << 19;  // Of one call. A scene checks that none went uncounted.
}  // namespace

QuadCensus::QuadCensus() {
    glCreateBuffers(1, &buffer_);
    glNamedBufferStorage(buffer_, kMostTriangles * 3 * sizeof(std::uint64_t), nullptr, 0);
    glGenQueries(1, &query_);
}

QuadCensus::~QuadCensus() {
    glDeleteBuffers(1, &buffer_);
    glDeleteQueries(1, &query_);
}

void QuadCensus::count(const std::function<void()>& draws) {
    const auto end = [] {
        glEndTransformFeedback();
        glEndQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN);
    };
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer_);
    glBeginQuery(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, query_);
    glBeginTransformFeedback(GL_TRIANGLES);
    try {
        draws();
    } catch (...) {
        end();
        throw;
    }
    end();
    GLuint written = 0;
    glGetQueryObjectuiv(query_, GL_QUERY_RESULT, &written);
    const std::vector<std::uint64_t> vertices = readBuffer<std::uint64_t>(buffer_, 0, std::size_t{3} * written);
    for (std::size_t i = 0; i < vertices.size(); i += 3) triangles_.push_back(vertices[i]);
}

std::size_t QuadCensus::mostDrawsOfOneQuad(std::size_t trianglesEach) {
    std::ranges::sort(triangles_);
    std::size_t most = 0;
    for (std::size_t first = 0, i = 0; i < triangles_.size(); ++i) {
        if (triangles_[i] != triangles_[first]) first = i;
        most = std::max(most, i - first + 1);
    }
    return (most + trianglesEach - 1) / trianglesEach;
}

}  // namespace terracull::test
