#include <terracull/terrain.hpp>

#include "c_api/handles.hpp"
#include "common/fail.hpp"

namespace terracull::c_api {

template <>
struct Twin<TcTerrainDesc> {
    using Cpp = TerrainDesc;
    static void members(auto& c, auto& cpp, auto copy) {
        copy(c.maxLevel, cpp.maxLevel);
        copy(c.budgetBytes, cpp.budgetBytes);
        copy(c.pageBytes, cpp.pageBytes);
        copy(c.padding, cpp.padding);
        copy(c.submission, cpp.submission, Submission::Immediate, "submission");
        copy(c.firstBinding, cpp.firstBinding);
        copy(c.movingBits, cpp.movingBits);
        copy(c.overlayBits, cpp.overlayBits);
        copy(c.freeCorners, cpp.freeCorners);
        copy(c.depthBits, cpp.depthBits);
    }
};

template <>
struct Twin<TcQuadRange> {
    using Cpp = QuadRange;
    static void members(auto& c, auto& cpp, auto copy) {
        copy(c.page, cpp.page);
        copy(c.baseInstance, cpp.baseInstance);
        copy(c.posts, cpp.posts);
        copy(c.bounds, cpp.bounds);
    }
};

namespace {

auto& terrainOf(auto* terrain) {
    return need(terrain, "terrain").terrain;
}

SectionPos posOf(const TcSectionPos* pos) {
    return toCpp(need(pos, "pos"));
}

SectionUpdate readSectionUpdate(const TcSectionUpdate* update) {
    const TcSectionUpdate given = readStruct(update, TcSectionUpdate{}, "an update");
    SectionUpdate result{.pos = toCpp(given.pos), .leaf = given.leaf != 0};
    if (given.mesh) result.mesh = given.mesh->mesh;
    if (given.hasWords != 0) {
        const auto words = needArray(given.words, given.wordCount, "an update's words");
        result.words.emplace(words.begin(), words.end());
    } else if (given.words || given.wordCount > 0) {
        // With no mesh, this slip would remove the section.
        detail::fail(ErrorCode::InvalidArgument, "an update has words or a wordCount, but hasWords is 0");
    }
    return result;
}

}  // namespace
}  // namespace terracull::c_api

using namespace terracull;
using namespace terracull::c_api;

TcStatus tcTerrainDescInit(TcTerrainDesc* desc, size_t structSize) {
    return initStruct(desc, structSize, toC<TcTerrainDesc>());
}

TcStatus tcSectionUpdateInit(TcSectionUpdate* update, size_t structSize) {
    return initStruct(update, structSize, TcSectionUpdate{});
}

TcStatus tcTerrainCreate(const TcCullerDesc* culler, const TcTerrainDesc* desc, TcTerrain** outTerrain) {
    return guarded([&] {
        TcTerrain*& out = need(outTerrain, "outTerrain");
        const auto defaults = toC<TcTerrainDesc>();
        const TcTerrainDesc given = desc ? readStruct(desc, defaults, "desc") : defaults;
        TerrainDesc terrainDesc = toCpp(given);
        terrainDesc.culler = readCullerDesc(culler);
        if (given.palette) terrainDesc.shapes = given.palette->shapes;
        out = new TcTerrain(terrainDesc);
    });
}

void tcTerrainDestroy(TcTerrain* terrain) {
    delete terrain;
}

TcStatus tcTerrainSet(TcTerrain* terrain, const TcSectionPos* pos, const TcMesh* mesh, TcBool leaf) {
    return guarded([&] { terrainOf(terrain).set(posOf(pos), need(mesh, "mesh").mesh, leaf != 0); });
}

TcStatus tcTerrainRemove(TcTerrain* terrain, const TcSectionPos* pos, TcBool* outRemoved) {
    return guarded([&] {
        const bool removed = terrainOf(terrain).remove(posOf(pos));
        if (outRemoved) *outRemoved = removed;
    });
}

TcStatus tcTerrainContains(const TcTerrain* terrain, const TcSectionPos* pos, TcBool* outContains) {
    return guarded([&] { need(outContains, "outContains") = terrainOf(terrain).contains(posOf(pos)); });
}

TcStatus tcTerrainSetWords(TcTerrain* terrain, const TcSectionPos* pos, const uint32_t* words, size_t count,
                           TcBool* outFound) {
    return guarded([&] {
        const bool found = terrainOf(terrain).setWords(posOf(pos), needArray(words, count, "words"));
        if (outFound) *outFound = found;
    });
}

TcStatus tcTerrainAddShapes(TcTerrain* terrain, const TcShape* shapes, size_t count, uint32_t* outFirst) {
    return guarded([&] {
        const std::uint32_t first = terrainOf(terrain).addShapes(readShapes(shapes, count));
        if (outFirst) *outFirst = first;
    });
}

TcStatus tcTerrainEnqueue(TcTerrain* terrain, const TcSectionUpdate* batch, size_t count) {
    return guarded([&] {
        std::vector<SectionUpdate> updates;
        forEachStruct(batch, count, "an update",
                      [&](const TcSectionUpdate* update) { updates.push_back(readSectionUpdate(update)); });
        terrainOf(terrain).enqueue(std::move(updates));
    });
}

TcStatus tcTerrainDiscardBatch(TcTerrain* terrain, TcBool* outDiscarded) {
    return guarded([&] {
        const bool discarded = terrainOf(terrain).discardBatch();
        if (outDiscarded) *outDiscarded = discarded;
    });
}

TcStatus tcTerrainCommit(TcTerrain* terrain, size_t uploadBytes, TcCommitResult* outResult) {
    return guarded([&] { commitStore(terrainOf(terrain), uploadBytes, outResult); });
}

TcStatus tcTerrainCreateView(TcTerrain* terrain, const TcViewSettings* settings, TcView** outView) {
    return guarded([&] {
        TcView*& out = need(outView, "outView");
        out = new TcView{terrainOf(terrain).createView(readSettingsOrDefaults(settings))};
    });
}

TcStatus tcTerrainCullEarly(TcTerrain* terrain, TcView* view) {
    return guarded([&] { terrainOf(terrain).cullEarly(need(view, "view").view); });
}

TcStatus tcTerrainCullLate(TcTerrain* terrain, TcView* view, const TcDepthSource* depth) {
    return guarded([&] { terrainOf(terrain).cullLate(need(view, "view").view, readDepthSource(depth)); });
}

TcStatus tcTerrainVertexGlsl(const TcTerrain* terrain, const char** outGlsl) {
    return guarded([&] { need(outGlsl, "outGlsl") = need(terrain, "terrain").vertexGlsl.c_str(); });
}

TcStatus tcTerrainDraw(TcTerrain* terrain, const TcView* view, TcPass pass, TcPhase phase, const TcView* seenFrom) {
    return guarded([&] {
        terrainOf(terrain).draw(need(view, "view").view, Pass{pass}, phaseOf(phase),
                                seenFrom ? &seenFrom->view : nullptr);
    });
}

TcStatus tcTerrainDrawUnculled(TcTerrain* terrain, const TcView* view, TcPass pass) {
    return guarded([&] { terrainOf(terrain).drawUnculled(need(view, "view").view, Pass{pass}); });
}

TcStatus tcTerrainLocate(const TcTerrain* terrain, const TcSectionPos* pos, TcPass pass, TcBool* outFound,
                         TcQuadRange* outRange) {
    return guarded([&] {
        const Output out(outRange, "outRange");
        const std::optional<QuadRange> range = terrainOf(terrain).locate(posOf(pos), Pass{pass});
        need(outFound, "outFound") = range.has_value();
        if (range) out.write(toC<TcQuadRange>(*range));
    });
}

TcStatus tcTerrainDrawCommands(TcTerrain* terrain, const TcView* view, uint32_t page,
                               const TcIndirectCommands* commands) {
    return guarded([&] { terrainOf(terrain).drawCommands(need(view, "view").view, page, readCommands(commands)); });
}

TcStatus tcTerrainWanted(TcTerrain* terrain, TcView* view, const TcSectionPos** outPositions, size_t* outCount) {
    return guarded([&] {
        const TcSectionPos*& positions = need(outPositions, "outPositions");
        size_t& count = need(outCount, "outCount");
        TcView& handle = need(view, "view");
        const std::span<const SectionPos> wanted = terrainOf(terrain).wanted(handle.view);
        handle.wanted.clear();
        for (const SectionPos& pos : wanted) handle.wanted.push_back(toC<TcSectionPos>(pos));
        positions = handle.wanted.data();
        count = handle.wanted.size();
    });
}

TcStatus tcTerrainCuller(TcTerrain* terrain, TcCuller** outCuller) {
    return guarded([&] { need(outCuller, "outCuller") = &need(terrain, "terrain").culler; });
}

TcStatus tcTerrainStats(const TcTerrain* terrain, TcTerrainStats* outStats) {
    return guarded([&] {
        const TerrainStats stats = terrainOf(terrain).stats();
        TcTerrainStats result{.pages = stats.pages,
                              .sections = stats.sections,
                              .liveBytes = stats.memory.liveBytes,
                              .reservedBytes = stats.memory.reservedBytes,
                              .stagingBytes = stats.memory.stagingBytes};
        assign(result.quads, stats.quads);
        Output(outStats, "outStats").write(result);
    });
}
