// What MeshStore refuses, it refuses by name, and the old mesh still draws.
#include "support/fixtures.hpp"

#include <cmath>
#include <cstring>

namespace terracull::test {
namespace {

using BadMeshInput = GpuTest;

/// Offers a scene's store spoilt replacements for a chunk that it has.
class Spoiler {
public:
    using Spoil = std::function<void(HostChunk&)>;

    explicit Spoiler(const MeshSetup& setup) : scene_(meshScene(setup)), view_(scene_.createView()) {
        scene_.setFaces(1, {}, {boxFaces({1, 1, 1}, {5, 5, 5})});
    }

    /// The error that both set() and enqueue() give.
    std::string refusal(const Spoil& spoil) {
        const std::vector<Face> box = boxFaces({0, 0, 0}, {9, 9, 9});
        // With this word, indices are as wide as the format's.
        HostChunk chunk(scene_.setup(), 1, {}, {box, box, box}, 0);
        const HostChunk good(scene_.setup(), 2, {16, 0, 0}, {box});
        spoil(chunk);
        MeshStore& store = scene_.store();
        const std::size_t liveBytes = store.stats().memory.liveBytes;
        std::string error = errorOf([&] { store.set(chunk.desc()); });
        EXPECT_EQ(errorOf([&] { store.enqueue(std::array{good.desc(), chunk.desc()}); }), error);
        EXPECT_EQ(store.commit().sections, 0U);
        EXPECT_EQ(store.stats().memory.liveBytes, liveBytes);
        EXPECT_EQ(scene_.exact(view_, fromAbove()).coveredSamples, 16U);
        return error;
    }

    /// Overwrites Y of the very last vertex, so that all else has been accepted by then.
    template <typename T>
    std::string refusalOfNumber(T number) {
        const MeshFormat format = scene_.setup().format();
        return refusal([&](HostChunk& chunk) {
            std::vector<std::byte>& vertices = chunk.parts.back().vertices;
            std::memcpy(&vertices[vertices.size() - format.strideBytes + format.positionOffsetBytes + sizeof number],
                        &number, sizeof number);
        });
    }

    std::string refusalWithoutLastBytes(std::size_t count) {
        return refusal([&](HostChunk& chunk) {
            std::span<const std::byte>& vertices = chunk.meshes.back().vertices;
            vertices = vertices.first(vertices.size() - count);
        });
    }

private:
    MeshScene& scene_;
    View view_;
};

TEST_F(BadMeshInput, PositionsThatAreNotFiniteOrTooFar) {
    for (const MeshSetup& setup : {kPlainMeshes, kOldFashioned, kWorldTriangles}) {
        SCOPED_TRACE(setup.name);
        Spoiler floats(setup);
        for (const float number : {NAN, INFINITY, -INFINITY})
            EXPECT_EQ(floats.refusalOfNumber(number), "InvalidBounds");
        for (const float number : {3e9F, -1e30F}) EXPECT_EQ(floats.refusalOfNumber(number), "CoordinateOutOfRange");
    }
    Spoiler halves(kSwayingHalves);
    for (const std::uint16_t bits : {0x7C00, 0xFC00, 0x7E01}) EXPECT_EQ(halves.refusalOfNumber(bits), "InvalidBounds");
    for (const int x : {INT32_MAX, INT32_MIN, 1 << 29}) {
        EXPECT_EQ(halves.refusal([&](HostChunk& chunk) { chunk.origin.x = x; }), "CoordinateOutOfRange");
    }
}

TEST_F(BadMeshInput, CountsThatEndInsideAVertexOrAFace) {
    for (const MeshSetup& setup : {kPlainMeshes, kOldFashioned, kPackedTriangles}) {
        SCOPED_TRACE(setup.name);
        Spoiler spoiler(setup);
        const std::size_t strideBytes = setup.format().strideBytes;
        for (const std::size_t bytes : {std::size_t{1}, strideBytes, 2 * strideBytes}) {
            EXPECT_EQ(spoiler.refusalWithoutLastBytes(bytes), "InvalidArgument");
        }
    }
    Spoiler indexed(kColumnsAlongZ);
    EXPECT_EQ(indexed.refusalWithoutLastBytes(1), "InvalidArgument");
    for (const std::size_t count : {1, 33, 35}) {
        EXPECT_EQ(indexed.refusal([&](HostChunk& chunk) {
            chunk.meshes[1].indices = std::span<const std::uint16_t>(chunk.parts[1].narrowIndices).first(count);
        }),
                  "InvalidArgument");
    }
}

TEST_F(BadMeshInput, IndicesPastTheEndOrOfTheWrongKind) {
    static constexpr std::array<std::uint32_t, 12> kWide{0, 1, 2, 0, 2, 3, 0, 1, 2, 0, 2, 3};
    const Spoiler::Spoil giveWide = [](HostChunk& chunk) {
        chunk.meshes[1].indices = std::span<const std::uint32_t>(kWide);
    };
    Spoiler narrow(kColumnsAlongZ);
    EXPECT_EQ(narrow.refusalWithoutLastBytes(kColumnsAlongZ.format().strideBytes), "RangePastBuffer");
    EXPECT_EQ(narrow.refusal([](HostChunk& chunk) { chunk.parts[2].narrowIndices.back() = 0xFFFF; }),
              "RangePastBuffer");
    EXPECT_EQ(narrow.refusal([](HostChunk& chunk) { chunk.meshes[0].vertices = {}; }), "RangePastBuffer");
    EXPECT_EQ(narrow.refusal(giveWide), "InvalidArgument");
    EXPECT_EQ(narrow.refusal([](HostChunk& chunk) { chunk.meshes[0].indices = {}; }), "InvalidArgument");

    Spoiler wide(kPagedWorld);
    for (const std::uint32_t index : {24U, 1U << 16, UINT32_MAX}) {
        EXPECT_EQ(wide.refusal([&](HostChunk& chunk) { chunk.parts[2].wideIndices.back() = index; }),
                  "RangePastBuffer");
    }
    EXPECT_EQ(Spoiler(kPlainMeshes).refusal(giveWide), "InvalidArgument");
}

TEST_F(BadMeshInput, PassesThatAreNotThereOrComeTwice) {
    Spoiler spoiler(kPlainMeshes);
    for (const Pass pass : {Pass::Primary, Pass{3}, Pass{kMaxPasses}, Pass{UINT32_MAX}}) {
        EXPECT_EQ(spoiler.refusal([&](HostChunk& chunk) { chunk.meshes[1].pass = pass; }), "InvalidArgument");
    }
}

TEST_F(BadMeshInput, ACallbackThatThrowsOrGivesNoNumber) {
    bool throws = false;
    double number = 0;
    MeshStoreDesc desc = storeDesc(kPlainMeshes);
    desc.format.readPosition = [&](const std::byte* vertex) {
        if (throws) throw std::domain_error("the host's own");
        glm::vec3 position;
        std::memcpy(&position, vertex, sizeof position);
        return glm::dvec3(position) + number;
    };
    MeshStore store(desc);
    const HostChunk chunk(kPlainMeshes, 1, {}, {boxFaces({0, 0, 0}, {1, 1, 1})});
    store.set(chunk.desc());
    number = NAN;
    EXPECT_ERROR(InvalidBounds, store.set(chunk.desc()));
    number = 1e300;
    EXPECT_ERROR(CoordinateOutOfRange, store.set(chunk.desc()));
    throws = true;
    EXPECT_THROW(store.set(chunk.desc()), std::domain_error);
    EXPECT_EQ(store.stats().gridFaces, 6U);
}

TEST_F(BadMeshInput, Descriptors) {
    const auto errorAfter = [](const std::function<void(MeshStoreDesc&)>& change) {
        MeshStoreDesc desc = storeDesc(kPlainMeshes);
        change(desc);
        return errorOf([&] { MeshStore{desc}; });
    };
#define EXPECT_REFUSED(...) EXPECT_EQ(errorAfter([](MeshStoreDesc& desc) { desc.__VA_ARGS__; }), "InvalidArgument")
    EXPECT_REFUSED(format.strideBytes = 0);
    EXPECT_REFUSED(format.strideBytes = 11);
    EXPECT_REFUSED(format.positionOffsetBytes = 9);
    EXPECT_REFUSED(format.positionOffsetBytes = UINT32_MAX - 3);
    EXPECT_REFUSED(format.positionType = PositionType{6});
    EXPECT_REFUSED(format.scale.y = 0);
    EXPECT_REFUSED(format.scale.z = NAN);
    EXPECT_REFUSED(format.offset.x = INFINITY);
    EXPECT_REFUSED(format.indexBits = 8);
    EXPECT_REFUSED(format.verticesPerFace = -4);
    EXPECT_REFUSED(format.verticesPerFace = 5);
    EXPECT_REFUSED(format.quadIndices[5] = 4);
    EXPECT_REFUSED(format.gridOffset.x = 1);
    EXPECT_REFUSED(format.gridOffset.y = -1);
    EXPECT_REFUSED(format.gridOffset.z = NAN);
    EXPECT_REFUSED(format.sortCellSize.y = 0);
    EXPECT_REFUSED(format.sortCellSize.x = -16);
    EXPECT_REFUSED(passCount = 0);
    EXPECT_REFUSED(passCount = kMaxPasses + 1);
    EXPECT_REFUSED(passes[1].padding = -1);
    EXPECT_REFUSED(passes[2].padding = NAN);
    EXPECT_REFUSED(drawData.wordAttribute = desc.drawData.offsetAttribute);
    EXPECT_REFUSED(drawData.offsetAttribute = 1000);
    EXPECT_REFUSED(drawData.storageBinding = 1000);
    EXPECT_REFUSED(pageBytes = 0);
#undef EXPECT_REFUSED
}

TEST_F(BadMeshInput, DrawsAndEditsThatGoAroundTheStore) {
    MeshScene& scene = meshScene();
    MeshStore& store = scene.store();
    scene.setFaces(1, {}, {boxFaces({1, 1, 1}, {5, 5, 5})});
    View view = scene.createView();
    scene.exact(view, fromAbove());
    const MeshStore::BindVertices bind = [](GlName) { ADD_FAILURE() << "a refused draw asked for a buffer"; };
    EXPECT_ERROR(InvalidArgument, store.draw(view, Pass::Primary, Phase::Late, nullptr));
    EXPECT_ERROR(InvalidArgument, store.draw(meshScene(kOldFashioned).createView(), Pass::Primary, Phase::Late, bind));
    EXPECT_NE(errorOf([&] { store.draw(view, Pass{5}, Phase::Late, bind); }), "no error");
    EXPECT_ERROR(InvalidArgument, view.batch(Pass::Primary).commands(Phase::Late));
    EXPECT_ERROR(InvalidArgument, scene.culler().sections().set(Pass::Primary, 9, {.posts = ungroupedPosts(0, 4)}));
    EXPECT_ERROR(InvalidArgument, scene.culler().passes().release(Pass::Second));
    EXPECT_EQ(scene.exact(view, fromAbove()).coveredSamples, 16U);
}

}  // namespace
}  // namespace terracull::test
