// GL's rules for incoherent writes, checked call by call, since a software driver works without any barrier.
#pragma once

#include "support/gl_spy.hpp"

#include <map>
#include <set>
#include <string>

namespace terracull::test {

/// A dispatch is taken to write the whole of each buffer or image level that its shader writes to. Each later use of
/// that memory needs the barrier bit for that kind of use in between. Dispatches of one shader through one binding are
/// exempt from each other, since they work on different passes or pages. A dispatch also needs a storage barrier
/// before it writes what a draw has read, unless a copy into that buffer has come between. Make it before the instance,
/// so that it sees the shaders.
class BarrierModel {
public:
    [[nodiscard]] const std::set<std::string>& violations() const { return violations_; }
    /// The bits that some use has depended on.
    [[nodiscard]] std::uint32_t bitsNeeded() const { return bitsNeeded_; }

private:
    struct Memory {
        bool texture = false;
        std::uint32_t name = 0;
        std::uint64_t begin = 0;
        std::uint64_t end = UINT64_MAX;

        friend bool operator==(const Memory&, const Memory&) = default;
    };
    struct Access {
        Memory memory;
        std::uint32_t bit = 0;
        std::string through;  ///< The shader and its name for the memory, or a GL function.
        bool writes = false;
        std::string shader = {};  ///< For the counts of an indirect dispatch: the shader that it runs.
    };
    struct Write {
        Access access;
        std::uint32_t barriersSince = 0;
    };

    void watch(const GlCall& call);
    void runProgram(bool compute);
    void use(const Access& access);
    void addBlocks(std::uint32_t program, bool storage, std::vector<Access>& accesses);
    void addTextures(std::uint32_t program, std::vector<Access>& accesses);
    [[nodiscard]] bool declaredWritable(std::uint32_t program, const std::string& declaration);

    std::map<std::uint32_t, std::string> sources_;  // Shaders and programs share one space of names.
    std::set<std::uint32_t> mapped_;
    std::vector<Write> writes_;
    std::set<std::uint32_t> readByDraws_;  // Buffers.
    std::set<std::string> violations_;
    std::uint32_t bitsNeeded_ = 0;
    GlSpy spy_{nullptr, [this](const GlCall& call) { watch(call); }};
};

}  // namespace terracull::test
