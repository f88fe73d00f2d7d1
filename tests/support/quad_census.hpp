// Counts how often each quad is sent to the rasteriser, by its id, whether or not it covers anything.
#pragma once

#include <glad/gl.h>

#include <cstdint>
#include <functional>
#include <vector>

namespace terracull::test {

class QuadCensus {
public:
    /// For a vertex shader, which must set `censusId`.
    static constexpr const char* kGlsl = "layout(xfb_buffer = 0, xfb_offset = 0) flat out uvec2 censusId;\n";

    QuadCensus();
    QuadCensus(const QuadCensus&) = delete;
    QuadCensus& operator=(const QuadCensus&) = delete;
    ~QuadCensus();

    void clear() { triangles_.clear(); }
    /// `draws` must keep the program that is in use.
    void count(const std::function<void()>& draws);

    [[nodiscard]] std::size_t quads(std::size_t trianglesEach) const { return triangles_.size() / trianglesEach; }
    [[nodiscard]] std::size_t mostDrawsOfOneQuad(std::size_t trianglesEach);

private:
    GLuint buffer_ = 0;
    GLuint query_ = 0;
    std::vector<std::uint64_t> triangles_;  // The id of each.
};

}  // namespace terracull::test
