// The split helper, the range allocator and the upload ring.
#include <terracull/range_allocator.hpp>
#include <terracull/split_mesh.hpp>
#include <terracull/upload_ring.hpp>

#include "c_api/handles.hpp"
#include "common/fail.hpp"

struct TcSplitMesh {
    std::vector<TcSplitSection> sections;
    std::vector<std::uint32_t> indices;
};

struct TcAllocator {
    terracull::RangeAllocator allocator;
};

struct TcUploadRing {
    terracull::UploadRing ring;
};

namespace terracull::c_api {

template <>
struct Twin<TcSplitMeshDesc> {
    using Cpp = SplitMeshDesc;
    static void members(auto& c, auto& cpp, auto copy) {
        copy(c.vertexCount, cpp.vertexCount);
        copy(c.elementsPerPrimitive, cpp.elementsPerPrimitive);
        copy(c.sectionSize, cpp.sectionSize);
        copy(c.clockwise, cpp.clockwise);
    }
};

template <>
struct Twin<TcSplitSection> {
    using Cpp = SplitMesh::Section;
    static void members(auto& c, auto& cpp, auto copy) {
        copy(c.origin, cpp.origin);
        copy(c.bounds, cpp.bounds);
        copy(c.posts, cpp.posts);
    }
};

template <>
struct Twin<TcRange> {
    using Cpp = RangeAllocator::Range;
    static void members(auto& c, auto& cpp, auto copy) {
        copy(c.offset, cpp.offset);
        copy(c.size, cpp.size);
        copy(c.node, cpp.node);
        copy(c.generation, cpp.generation);
    }
};

Indices readIndices(const void* indices, std::size_t count, int indexBits) {
    if (indexBits == 16) return needArray(static_cast<const std::uint16_t*>(indices), count, "indices");
    if (indexBits == 32) return needArray(static_cast<const std::uint32_t*>(indices), count, "indices");
    if (indexBits != 0 || count != 0) {
        detail::fail(ErrorCode::InvalidArgument, "indexBits is ", indexBits, " with ", count,
                     " indices; it must be 16 or 32, or 0 for a mesh without any");
    }
    return {};
}

namespace {

SplitMeshDesc readSplitDesc(const TcSplitMeshDesc* desc) {
    const TcSplitMeshDesc given = readStruct(desc, toC<TcSplitMeshDesc>(), "desc");
    SplitMeshDesc result = toCpp(given);
    if (!given.readPosition) failNull("readPosition");
    result.readPosition = [read = given.readPosition, user = given.readPositionUser](std::uint32_t vertex) {
        float position[3] = {};
        read(vertex, position, user);
        return glm::vec3(position[0], position[1], position[2]);
    };
    result.indices = readIndices(given.indices, given.indexCount, given.indexBits);
    return result;
}

}  // namespace
}  // namespace terracull::c_api

using namespace terracull;
using namespace terracull::c_api;

TcStatus tcSplitMeshDescInit(TcSplitMeshDesc* desc, size_t structSize) {
    return initStruct(desc, structSize, toC<TcSplitMeshDesc>());
}

TcStatus tcSplitMeshCreate(const TcSplitMeshDesc* desc, TcSplitMesh** outSplit) {
    return guarded([&] {
        TcSplitMesh*& out = need(outSplit, "outSplit");
        SplitMesh mesh = splitMesh(readSplitDesc(desc));
        auto split = std::make_unique<TcSplitMesh>();
        for (const SplitMesh::Section& section : mesh.sections) split->sections.push_back(toC<TcSplitSection>(section));
        split->indices = std::move(mesh.indices);
        out = split.release();
    });
}

void tcSplitMeshDestroy(TcSplitMesh* split) {
    delete split;
}

TcStatus tcSplitMeshSections(const TcSplitMesh* split, const TcSplitSection** outSections, size_t* outCount) {
    return guarded([&] {
        size_t& count = need(outCount, "outCount");
        need(outSections, "outSections") = need(split, "split").sections.data();
        count = split->sections.size();
    });
}

TcStatus tcSplitMeshIndices(const TcSplitMesh* split, const uint32_t** outIndices, size_t* outCount) {
    return guarded([&] {
        size_t& count = need(outCount, "outCount");
        need(outIndices, "outIndices") = need(split, "split").indices.data();
        count = split->indices.size();
    });
}

TcStatus tcAllocatorCreate(uint32_t capacity, TcAllocator** outAllocator) {
    return guarded([&] {
        TcAllocator*& out = need(outAllocator, "outAllocator");
        out = new TcAllocator{RangeAllocator(capacity)};
    });
}

void tcAllocatorDestroy(TcAllocator* allocator) {
    delete allocator;
}

TcStatus tcAllocatorAllocate(TcAllocator* allocator, uint32_t size, TcBool* outFound, TcRange* outRange) {
    return guarded([&] {
        TcBool& found = need(outFound, "outFound");
        TcRange& out = need(outRange, "outRange");
        const auto range = need(allocator, "allocator").allocator.allocate(size);
        found = range.has_value();
        if (range) out = toC<TcRange>(*range);
    });
}

TcStatus tcAllocatorFree(TcAllocator* allocator, const TcRange* range) {
    return guarded([&] { need(allocator, "allocator").allocator.free(toCpp(need(range, "range"))); });
}

TcStatus tcAllocatorSlideDown(TcAllocator* allocator, const TcRange* range, TcRange* outRange) {
    return guarded([&] {
        TcRange& out = need(outRange, "outRange");
        out = toC<TcRange>(need(allocator, "allocator").allocator.slideDown(toCpp(need(range, "range"))));
    });
}

TcStatus tcAllocatorResize(TcAllocator* allocator, uint32_t capacity) {
    return guarded([&] { need(allocator, "allocator").allocator.resize(capacity); });
}

TcStatus tcAllocatorStats(const TcAllocator* allocator, TcAllocatorStats* outStats) {
    return guarded([&] {
        const RangeAllocator& source = need(allocator, "allocator").allocator;
        Output(outStats, "outStats").write({.capacity = source.capacity(), .used = source.used(), .end = source.end()});
    });
}

TcStatus tcUploadRingCreate(TcGlLoader loadGl, void* loadGlUser, size_t capacityBytes, TcUploadRing** outRing) {
    return guarded([&] {
        TcUploadRing*& out = need(outRing, "outRing");
        out = new TcUploadRing{UploadRing(loaderOf(loadGl, loadGlUser), capacityBytes)};
    });
}

void tcUploadRingDestroy(TcUploadRing* ring) {
    delete ring;
}

TcStatus tcUploadRingUpload(TcUploadRing* ring, uint32_t buffer, size_t offsetBytes, const void* bytes,
                            size_t sizeBytes) {
    return guarded([&] {
        need(ring, "ring")
            .ring.upload(buffer, offsetBytes, needArray(static_cast<const std::byte*>(bytes), sizeBytes, "bytes"));
    });
}
