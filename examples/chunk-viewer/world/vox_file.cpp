#include "world/vox_file.hpp"

#include "world/text.hpp"

namespace viewer {
namespace {

constexpr std::uint32_t kMaxModelSide = 2048;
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

glm::ivec3 readSize(ByteReader& reader) {
    glm::ivec3 size;
    for (int axis = 0; axis < 3; ++axis) {
        const std::uint32_t side = reader.little32();
        if (side > kMaxModelSide) {
            throw WorldError("a model is " + std::to_string(side) + " voxels long; the limit is " +
                             std::to_string(kMaxModelSide));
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

void readMaterial(ByteReader& reader, VoxFile& vox) {
    const std::uint32_t index = reader.little32();
    Dictionary properties = readDictionary(reader);
    if (index >= vox.materials.size()) return;
    const auto fraction = [&](std::string_view key) {
        const float value = parseNumber<float>(properties[key]).value_or(0.0F);
        return value > 0.0F ? std::min(value, 1.0F) : 0.0F;
    };
    VoxMaterial& material = vox.materials[index];
    const std::string_view type = properties["_type"];
    // Versions of the editor disagree on the key.
    const float transparency = std::max(fraction("_trans"), fraction("_alpha"));
    if (type == "_emit") material.kind = BlockKind::Emissive;
    if (type == "_glass" || type == "_media" || (type == "_blend" && transparency > 0.0F)) {
        material.kind = BlockKind::Glass;
        // Without refraction, perfectly clear glass would not show at all.
        material.colour[3] = static_cast<std::uint8_t>(std::clamp(1.0F - transparency, 0.25F, 0.75F) * kOpaque);
    }
}

}  // namespace

VoxFile parseVox(Bytes file) {
    if (!asText(file).starts_with("VOX "))
        throw WorldError("this is not a MagicaVoxel file: it does not start with 'VOX '");
    ByteReader outer(file);
    outer.take(8);  // The magic and a version.
    if (asText(outer.take(4)) != "MAIN") throw WorldError("there is no MAIN chunk");
    const std::uint32_t mainBytes = outer.little32();
    const std::uint32_t childBytes = outer.little32();
    outer.take(mainBytes);

    VoxFile vox{.materials = defaultMaterials()};
    std::optional<glm::ivec3> size;
    for (ByteReader chunks(outer.take(childBytes)); !chunks.rest().empty();) {
        const std::string_view type = asText(chunks.take(4));
        const std::uint32_t contentBytes = chunks.little32();
        const std::uint32_t nestedBytes = chunks.little32();
        ByteReader reader(chunks.take(contentBytes));
        chunks.take(nestedBytes);
        if (type == "SIZE") {
            size = readSize(reader);
        } else if (type == "XYZI") {
            if (!size) throw WorldError("a model has no SIZE chunk");
            vox.models.push_back({*size, reader.take(std::uint64_t{reader.little32()} * 4)});
        } else if (type == "RGBA") {
            for (std::size_t index = 1; index < vox.materials.size(); ++index) {
                std::copy_n(reader.take(4).begin(), 3, vox.materials[index].colour.begin());
            }
        } else if (type == "MATL") {
            readMaterial(reader, vox);
        } else if (type == "LAYR") {
            const std::uint32_t layer = reader.little32();
            if (readDictionary(reader)["_hidden"] == "1") vox.hiddenLayers.insert(layer);
        } else if (type == "nTRN" || type == "nGRP" || type == "nSHP") {
            readNode(type, reader, vox);
        }
    }
    return vox;
}

}  // namespace viewer
