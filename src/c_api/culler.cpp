#include "c_api/handles.hpp"

namespace terracull::c_api {

template <>
struct Twin<TcCullerDesc> {
    using Cpp = CullerDesc;
    static void members(auto& c, auto& cpp, auto copy) {
        copy(c.initialSlots, cpp.initialSlots);
        copy(c.stagingBytes, cpp.stagingBytes);
        copy(c.indirectCount, cpp.indirectCount);
    }
};

template <>
struct Twin<TcDepthSource> {
    using Cpp = DepthSource;
    static void members(auto& c, auto& cpp, auto copy) {
        copy(c.kind, cpp.kind, DepthSource::Kind::Prepass, "the depth source's kind");
        copy(c.name, cpp.name);
        copy(c.layer, cpp.layer);
        copy(c.revision, cpp.revision);
    }
};

template <>
struct Twin<TcPassDesc> {
    using Cpp = PassDesc;
    static void members(auto& c, auto& cpp, auto copy) {
        copy(c.indexing, cpp.indexing, Indexing::Own, "indexing");
        copy(c.indexBits, cpp.indexBits);
        copy(c.verticesPerPrimitive, cpp.verticesPerPrimitive);
        copy(c.indicesPerPrimitive, cpp.indicesPerPrimitive);
        copy(c.submission, cpp.submission, Submission::Immediate, "submission");
        copy(c.sorted, cpp.sorted);
        copy(c.doubleSided, cpp.doubleSided);
        copy(c.gridAligned, cpp.gridAligned);
        copy(c.padding, cpp.padding);
        copy(c.sectionSize, cpp.sectionSize);
        copy(c.offsetAttribute, cpp.drawData.offsetAttribute);
        copy(c.wordAttribute, cpp.drawData.wordAttribute);
        copy(c.storageBinding, cpp.drawData.storageBinding);
        copy(c.keepEdgeOn, cpp.keepEdgeOn);
    }
};

template <>
struct Twin<TcSectionDesc> {
    using Cpp = SectionDesc;
    static void members(auto& c, auto& cpp, auto copy) {
        copy(c.origin, cpp.origin);
        copy(c.bounds, cpp.bounds);
        copy(c.posts, cpp.posts);
        copy(c.base, cpp.base);
        copy(c.buffer, cpp.buffer);
        copy(c.word, cpp.word);
    }
};

GlLoader loaderOf(TcGlLoader loadGl, void* user) {
    if (!loadGl) failNull("loadGl");
    return [loadGl, user](const char* name) { return loadGl(name, user); };
}

CullerDesc readCullerDesc(const TcCullerDesc* desc, TcGetProcAddress loadGl) {
    const TcCullerDesc given = readStruct(desc, toC<TcCullerDesc>(), "the culler's desc");
    CullerDesc result = toCpp(given);
    result.restoreState = given.skipStateRestore == 0;
    result.loadGl = loadGl ? GlLoader(loadGl) : loaderOf(given.loadGl, given.loadGlUser);
    if (given.log) {
        result.log = [log = given.log, user = given.logUser](LogLevel level, std::string_view message) {
            log(static_cast<TcLogLevel>(level), std::string(message).c_str(), user);
        };
    }
    return result;
}

DepthSource readDepthSource(const TcDepthSource* depth) {
    return input(depth, "depth");
}

namespace {

static_assert(TC_FACING_COUNT == kFacingCount && TC_ALL_FACINGS == kAllFacings && TC_SECTION_SIZE == kSectionSize);
static_assert(TC_MAX_LEVEL == kMaxLevel && TC_MAX_PASSES == kMaxPasses && TC_MAX_BUFFERS == kMaxBuffers);

// The slot is kept plus one, so that 0 names no section.
TcSection packHandle(SectionHandle section) {
    return (TcSection{section.generation} << 32) | (section.slot + 1);
}

SectionHandle unpackHandle(TcSection section) {
    return {static_cast<std::uint32_t>(section) - 1, static_cast<std::uint32_t>(section >> 32)};
}

PassState& passOf(TcCuller* culler, TcPass pass) {
    return cullerOf(culler).passState(Pass{pass});
}

}  // namespace
}  // namespace terracull::c_api

using namespace terracull;
using namespace terracull::c_api;

TcStatus tcSectionKey(const TcSectionPos* pos, uint64_t* outKey) {
    return guarded([&] { need(outKey, "outKey") = sectionKey(toCpp(need(pos, "pos"))); });
}

TcStatus tcSectionPos(uint64_t key, TcSectionPos* outPos) {
    return guarded([&] { need(outPos, "outPos") = toC<TcSectionPos>(sectionPos(key)); });
}

TcStatus tcUngroupedPosts(uint32_t first, uint32_t count, uint32_t* outPosts) {
    return guarded([&] {
        const Posts posts = ungroupedPosts(first, count);
        std::memcpy(&need(outPosts, "outPosts"), posts.data(), sizeof posts);
    });
}

TcStatus tcCullerDescInit(TcCullerDesc* desc, size_t structSize) {
    return initStruct(desc, structSize, toC<TcCullerDesc>());
}

TcStatus tcDepthSourceInit(TcDepthSource* depth, size_t structSize) {
    return initStruct(depth, structSize, toC<TcDepthSource>());
}

TcStatus tcPassDescInit(TcPassDesc* desc, size_t structSize) {
    return initStruct(desc, structSize, toC<TcPassDesc>());
}

TcStatus tcSectionDescInit(TcSectionDesc* desc, size_t structSize) {
    return initStruct(desc, structSize, toC<TcSectionDesc>());
}

TcStatus tcCullerCreate(const TcCullerDesc* desc, TcCuller** outCuller) {
    return guarded([&] {
        TcCuller*& out = need(outCuller, "outCuller");
        auto handle = std::make_unique<TcCuller>();
        handle->standFor(handle->owned.emplace(readCullerDesc(desc)));
        out = handle.release();
    });
}

void tcCullerDestroy(TcCuller* culler) {
    if (culler && culler->owned) delete culler;
}

TcStatus tcCullerCullEarly(TcCuller* culler, TcView* view) {
    return guarded([&] { cullerOf(culler).cullEarly(need(view, "view").view); });
}

TcStatus tcCullerCullLate(TcCuller* culler, TcView* view, const TcDepthSource* depth) {
    return guarded([&] { cullerOf(culler).cullLate(need(view, "view").view, readDepthSource(depth)); });
}

TcStatus tcCullerDriver(const TcCuller* culler, TcDriverInfo* outDriver) {
    return guarded([&] {
        const DriverInfo& driver = cullerOf(culler).driver();
        Output(outDriver, "outDriver")
            .write({.maxWorkGroups = driver.maxWorkGroups,
                    .renderer = driver.renderer.c_str(),
                    .version = driver.version.c_str(),
                    .maxStorageBlockBytes = driver.maxStorageBlockBytes,
                    .subpixelBits = driver.subpixelBits,
                    .maxSections = driver.maxSections,
                    .indirectCount = driver.indirectCount,
                    .occlusion = driver.occlusion,
                    .workarounds = culler->workarounds.data(),
                    .workaroundCount = culler->workarounds.size(),
                    .faults = culler->faults.data(),
                    .faultCount = culler->faults.size()});
    });
}

TcStatus tcCullerMemory(const TcCuller* culler, TcMemoryStats* outMemory) {
    return guarded([&] {
        const MemoryStats memory = cullerOf(culler).memory();
        Output(outMemory, "outMemory")
            .write({.liveBytes = memory.liveBytes,
                    .reservedBytes = memory.reservedBytes,
                    .stagingBytes = memory.stagingBytes});
    });
}

TcStatus tcCullerDrawDataGlsl(TcCuller* culler, int32_t storageBinding, const char** outGlsl) {
    return guarded([&] {
        const char*& out = need(outGlsl, "outGlsl");
        std::string& text = need(culler, "culler").drawDataGlsl;
        text = drawDataGlsl(storageBinding);
        out = text.c_str();
    });
}

TcStatus tcPassAdd(TcCuller* culler, const char* name, const TcPassDesc* desc, TcPass* outPass) {
    return guarded([&] {
        TcPass& out = need(outPass, "outPass");
        out = static_cast<TcPass>(cullerOf(culler).passes().add(&need(name, "name"), input(desc, "desc")));
    });
}

TcStatus tcPassRelease(TcCuller* culler, TcPass pass) {
    return guarded([&] { cullerOf(culler).passes().release(Pass{pass}); });
}

TcStatus tcPassFind(TcCuller* culler, const char* name, TcBool* outFound, TcPass* outPass) {
    return guarded([&] {
        TcPass& out = need(outPass, "outPass");
        const std::optional<Pass> pass = cullerOf(culler).passes().find(&need(name, "name"));
        need(outFound, "outFound") = pass.has_value();
        if (pass) out = static_cast<TcPass>(*pass);
    });
}

TcStatus tcPassGetDesc(TcCuller* culler, TcPass pass, TcPassDesc* outDesc) {
    return guarded([&] { Output(outDesc, "outDesc").write(toC<TcPassDesc>(passOf(culler, pass).desc())); });
}

TcStatus tcPassConfigure(TcCuller* culler, TcPass pass, const TcPassDesc* desc) {
    return guarded([&] { passOf(culler, pass).configure(input(desc, "desc")); });
}

TcStatus tcPassSetBufferSize(TcCuller* culler, TcPass pass, uint32_t buffer, uint32_t vertices, uint32_t indices) {
    return guarded([&] { passOf(culler, pass).setBufferSize(buffer, {vertices, indices}); });
}

TcStatus tcPassSetFacings(TcCuller* culler, TcPass pass, TcSection section, uint32_t facings) {
    return guarded([&] { passOf(culler, pass).setFacings(unpackHandle(section), facings); });
}

TcStatus tcPassBeginList(TcCuller* culler, TcPass pass) {
    return guarded([&] { passOf(culler, pass).beginList(); });
}

TcStatus tcPassBeginRegion(TcCuller* culler, TcPass pass, uint32_t region) {
    return guarded([&] { passOf(culler, pass).beginRegion(region); });
}

TcStatus tcPassSubmit(TcCuller* culler, TcPass pass, TcSection section, uint32_t facings) {
    return guarded([&] { passOf(culler, pass).submit(unpackHandle(section), facings); });
}

TcStatus tcSectionSet(TcCuller* culler, TcPass pass, uint64_t key, const TcSectionDesc* desc, TcSection* outSection) {
    return guarded([&] {
        const SectionHandle section = cullerOf(culler).sections().set(Pass{pass}, key, input(desc, "desc"));
        if (outSection) *outSection = packHandle(section);
    });
}

TcStatus tcSectionRemove(TcCuller* culler, TcSection section) {
    return guarded([&] { cullerOf(culler).sections().remove(unpackHandle(section)); });
}

TcStatus tcSectionFind(TcCuller* culler, TcPass pass, uint64_t key, TcSection* outSection) {
    return guarded([&] {
        const std::optional<SectionHandle> section = cullerOf(culler).sections().find(Pass{pass}, key);
        need(outSection, "outSection") = section ? packHandle(*section) : 0;
    });
}

TcStatus tcSectionCount(TcCuller* culler, uint32_t* outCount) {
    return guarded([&] { need(outCount, "outCount") = cullerOf(culler).sections().size(); });
}
