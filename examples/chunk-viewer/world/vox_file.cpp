#include "world/vox_file.hpp"

#include "world/compression.hpp"
#include "world/text.hpp"

#include <bit>
#include <bitset>

namespace viewer {
namespace {

constexpr std::uint32_t kMaxModelSide = 2048;
constexpr std::uint32_t kMaxCompressedSide = 256;  // A voxel's coordinates are bytes.
constexpr std::uint8_t kOpaque = 255;

using Dictionary = std::map<std::string_view, std::string_view>;

Dictionary readDictionary(ByteReader& reader) {
    Dictionary dictionary;
    for (std::uint32_t count = reader.little32(); count > 0; --count) {
        const std::string_view key = asText(reader.take(reader.little32()));
        dictionary[key] = asText(reader.take(reader.little32()));
    }
    return dictionary;
}

/// The palette of a file without an RGBA chunk: a colour cube without its black, then four ramps.
std::array<VoxMaterial, 256> defaultMaterials() {
    std::array<VoxMaterial, 256> materials;
    std::size_t index = 1;
    const auto add = [&](glm::ivec3 rgb) {
        materials[index++].colour = {static_cast<std::uint8_t>(rgb.x), static_cast<std::uint8_t>(rgb.y),
                                     static_cast<std::uint8_t>(rgb.z), kOpaque};
    };
    for (int i = 215; i > 0; --i) add(glm::ivec3(i / 36, i / 6 % 6, i % 6) * 0x33);
    for (const glm::ivec3 ramp : {glm::ivec3(1, 0, 0), glm::ivec3(0, 1, 0), glm::ivec3(0, 0, 1), glm::ivec3(1)}) {
        for (const int step : {14, 13, 11, 10, 8, 7, 5, 4, 2, 1}) add(ramp * step * 0x11);
    }
    return materials;
}

glm::ivec3 readSize(ByteReader& reader, std::uint32_t maxSide) {
    glm::ivec3 size;
    for (int axis = 0; axis < 3; ++axis) {
        const std::uint32_t side = reader.little32();
        if (side > maxSide) {
            throw WorldError("a model is " + std::to_string(side) + " voxels long; the limit is " +
                             std::to_string(maxSide));
        }
        size[axis] = static_cast<int>(side);
    }
    return size;
}

/// Two bits each say where the first two rows are not zero; three more give the rows' signs.
std::array<glm::ivec3, 3> parseRotation(std::string_view text) {
    const int bits = parseNumber<int>(text).value_or(0);
    const int first = bits & 3;
    const int second = bits >> 2 & 3;
    if (first == 3 || second == 3 || first == second) throw WorldError("'" + printable(text) + "' is not a rotation");
    const std::array<int, 3> columns{first, second, 3 - first - second};
    std::array<glm::ivec3, 3> rows{glm::ivec3(0), glm::ivec3(0), glm::ivec3(0)};
    for (int row = 0; row < 3; ++row) rows[row][columns[row]] = (bits >> (4 + row) & 1) != 0 ? -1 : 1;
    return rows;
}

glm::ivec3 parseTranslation(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, " ");
    glm::ivec3 translation;
    for (int axis = 0; axis < 3; ++axis) {
        const std::optional<int> value = parts.size() == 3 ? parseNumber<int>(parts[axis]) : std::nullopt;
        if (!value) throw WorldError("'" + printable(text) + "' is not a translation");
        translation[axis] = *value;
    }
    return translation;
}

void readNode(std::string_view type, ByteReader& reader, VoxFile& vox) {
    VoxNode& node = vox.nodes[reader.little32()] = {};
    node.hidden = readDictionary(reader)["_hidden"] == "1";
    if (type == "nGRP") {
        for (std::uint32_t count = reader.little32(); count > 0; --count) node.children.push_back(reader.little32());
    } else if (type == "nSHP") {
        if (reader.little32() > 0) node.model = reader.little32();
    } else {
        node.children.push_back(reader.little32());
        reader.take(4);  // Reserved.
        node.layer = reader.little32();
        if (reader.little32() == 0) return;
        Dictionary frame = readDictionary(reader);
        if (frame.contains("_r")) node.rotationRows = parseRotation(frame["_r"]);
        if (frame.contains("_t")) node.translation = parseTranslation(frame["_t"]);
    }
}

/// `transparency` is from 0 to 1, and counts for glass only.
void setKind(VoxMaterial& material, BlockKind kind, float transparency) {
    material.kind = kind;
    // Without refraction, perfectly clear glass would not show at all.
    const float opacity = std::clamp(transparency > 0.0F ? 1.0F - transparency : 1.0F, 0.25F, 0.75F);
    material.colour[3] = kind == BlockKind::Glass ? static_cast<std::uint8_t>(opacity * kOpaque) : kOpaque;
}

class VoxReader {
public:
    explicit VoxReader(std::uint64_t maxInflatedVoxels) : maxInflatedVoxels_(maxInflatedVoxels) {}

    static bool knows(std::string_view type) {
        constexpr auto kTypes =
            std::to_array<std::string_view>({"SIZE", "XYZI", "TDCZ", "RGBA", "MATL", "MATT", "LAYR", "nTRN", "nGRP",
                                             "nSHP", "PACK", "NOTE", "IMAP", "META", "rOBJ", "rCAM"});
        return std::find(kTypes.begin(), kTypes.end(), type) != kTypes.end();
    }

    void read(std::string_view type, ByteReader reader) {
        if (type == "SIZE") {
            requireVoxels();
            size_ = readSize(reader, kMaxModelSide);
            awaitsVoxels_ = true;
            unknown_ = {};
        } else if (type == "XYZI") {
            if (!size_) throw WorldError("a model has no SIZE chunk");
            add({*size_, reader.take(std::uint64_t{reader.little32()} * 4)});
        } else if (type == "TDCZ") {
            add(readCompressedModel(reader));
        } else if (type == "RGBA") {
            for (std::size_t index = 1; index < vox_.materials.size(); ++index) {
                std::copy_n(reader.take(4).begin(), 3, vox_.materials[index].colour.begin());
            }
        } else if (type == "MATL") {
            readMaterial(reader);
        } else if (type == "MATT") {
            readOldMaterial(reader);
        } else if (type == "LAYR") {
            const std::uint32_t layer = reader.little32();
            if (readDictionary(reader)["_hidden"] == "1") vox_.hiddenLayers.insert(layer);
        } else if (type == "nTRN" || type == "nGRP" || type == "nSHP") {
            readNode(type, reader, vox_);
        } else if (unknown_.empty() && !knows(type)) {
            unknown_ = type;
        }
    }

    VoxFile finish() && {
        requireVoxels();
        if (vox_.models.empty() && !unknown_.empty()) failUnknown();
        return std::move(vox_);
    }

private:
    [[noreturn]] void failUnknown() const {
        throw WorldError("a model seems to be in a '" + printable(unknown_) +
                         "' chunk, which cannot be read; export the file again as a plain .vox");
    }

    /// Going on without a model would also give every later one the wrong number.
    void requireVoxels() const {
        if (!awaitsVoxels_) return;
        if (!unknown_.empty()) failUnknown();
        throw WorldError("model " + std::to_string(vox_.models.size()) + " has a SIZE chunk but no XYZI chunk");
    }

    void add(VoxModel model) {
        vox_.models.push_back(std::move(model));
        awaitsVoxels_ = false;
    }

    /// Teardown's: a size, then a zlib stream of one colour index for each cell. X runs fastest, then Y.
    VoxModel readCompressedModel(ByteReader& reader) {
        const glm::ivec3 size = readSize(reader, kMaxCompressedSide);
        Bytes cells;
        try {
            cells = inflateChunk(kZlibScheme, reader.rest(), buffer_);
        } catch (const WorldError& error) {
            throw WorldError(std::string("a TDCZ chunk is damaged: ") + error.what());
        }
        if (std::ssize(cells) != size.x * size.y * size.z) {
            throw WorldError("a TDCZ chunk has " + std::to_string(cells.size()) + " cells, but its size calls for " +
                             std::to_string(size.x * size.y * size.z));
        }
        const std::size_t count = cells.size() - static_cast<std::size_t>(std::count(cells.begin(), cells.end(), 0));
        inflatedVoxels_ += count;
        if (inflatedVoxels_ > maxInflatedVoxels_) {
            throw WorldError("its compressed models are past the limit of " + std::to_string(maxInflatedVoxels_) +
                             " voxels");
        }
        const auto voxels = std::make_shared<std::vector<std::uint8_t>>();
        voxels->reserve(count * 4);
        for (int i = 0; i < std::ssize(cells); ++i) {
            if (cells[i] == 0) continue;
            for (const int part : {i % size.x, i / size.x % size.y, i / size.x / size.y, int{cells[i]}})
                voxels->push_back(static_cast<std::uint8_t>(part));
        }
        return {size, *voxels, voxels};
    }

    void readMaterial(ByteReader& reader) {
        const std::uint32_t index = reader.little32();
        Dictionary properties = readDictionary(reader);
        if (index >= vox_.materials.size()) return;
        const auto number = [&](std::string_view key) { return parseNumber<float>(properties[key]).value_or(0.0F); };
        const std::string_view type = properties["_type"];
        // Versions of the editor disagree on the key.
        const bool weighted = type == "_glass" && !properties.contains("_trans") && !properties.contains("_alpha");
        const float transparency = weighted ? number("_weight") : std::max(number("_trans"), number("_alpha"));
        const bool glass = type == "_glass" || type == "_media" || (type == "_blend" && transparency > 0.0F);
        const BlockKind opaque = type == "_emit" ? BlockKind::Emissive : BlockKind::Solid;
        setKind(vox_.materials[index], glass ? BlockKind::Glass : opaque, transparency);
        hasMaterial_.set(index);
    }

    /// From before the editor's version 0.99. A MATL chunk for the same colour wins, wherever it is.
    void readOldMaterial(ByteReader& reader) {
        constexpr std::array kKinds{BlockKind::Solid, BlockKind::Solid, BlockKind::Glass, BlockKind::Emissive};
        const std::uint32_t index = reader.little32();
        const std::uint32_t type = reader.little32();
        const auto weight = std::bit_cast<float>(reader.little32());
        if (index >= vox_.materials.size() || hasMaterial_[index] || type >= kKinds.size()) return;
        setKind(vox_.materials[index], kKinds[type], weight);
    }

    VoxFile vox_{.materials = defaultMaterials()};
    std::optional<glm::ivec3> size_;
    bool awaitsVoxels_ = false;
    std::string_view unknown_;  // The first type that is not known, since the last SIZE chunk.
    std::bitset<256> hasMaterial_;
    std::uint64_t maxInflatedVoxels_;
    std::uint64_t inflatedVoxels_ = 0;
    std::vector<std::uint8_t> buffer_;
};

}  // namespace

VoxFile parseVox(Bytes file, std::uint64_t maxInflatedVoxels) {
    if (!asText(file).starts_with("VOX "))
        throw WorldError("this is not a MagicaVoxel file: it does not start with 'VOX '");
    ByteReader chunks(file);
    chunks.take(8);  // The magic and a version.
    if (asText(chunks.take(4)) != "MAIN") throw WorldError("there is no MAIN chunk");
    const std::uint32_t mainBytes = chunks.little32();
    const std::uint32_t childBytes = chunks.little32();
    chunks.take(mainBytes);
    const std::size_t bytesAfterMain = chunks.rest().size() - ByteReader(chunks).take(childBytes).size();

    VoxReader reader(maxInflatedVoxels);
    // Some exporters understate MAIN's size, so chunks that follow it count too. Other bytes there are ignored.
    while (chunks.rest().size() > bytesAfterMain || VoxReader::knows(asText(chunks.rest()).substr(0, 4))) {
        const std::string_view type = asText(chunks.take(4));
        const std::uint32_t contentBytes = chunks.little32();
        const std::uint32_t nestedBytes = chunks.little32();
        reader.read(type, ByteReader(chunks.take(contentBytes)));
        chunks.take(nestedBytes);
    }
    return std::move(reader).finish();
}

}  // namespace viewer
