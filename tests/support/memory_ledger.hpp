// What the library asks of the driver's memory. Make it before the instance, so that it knows every buffer.
#pragma once

#include "support/gl_spy.hpp"

#include <map>

namespace terracull::test {

class MemoryLedger {
public:
    struct Counts {
        std::size_t allocations = 0;     ///< Of buffers and textures.
        std::size_t allocatedBytes = 0;  ///< Of buffers other than staging.
        std::size_t copies = 0;
        std::size_t movedBytes = 0;  ///< Copied on the GPU, other than from staging.
    };

    /// What has happened since this was last called.
    Counts take();
    /// Faces, clusters and vertices.
    [[nodiscard]] std::size_t pageBytes() const { return pageBytes_; }
    [[nodiscard]] std::size_t mostPageBytes() const { return mostPageBytes_; }

private:
    struct Known {
        std::size_t bytes = 0;
        bool isPage = false;
        bool isStaging = false;
    };

    void note(const GlCall& call);

    Counts counts_;
    std::size_t pageBytes_ = 0;
    std::size_t mostPageBytes_ = 0;
    std::map<std::uint32_t, Known> buffers_;
    GlSpy spy_{nullptr, [this](const GlCall& call) { note(call); }};
};

}  // namespace terracull::test
