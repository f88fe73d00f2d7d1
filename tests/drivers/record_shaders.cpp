// Usage: record_shaders FOLDER
// Saves every program that the library would give an AMD card, and a host's program for each GLSL snippet, as
// FOLDER/<label>/shader.<stage>. The library picks its shaders' text by the driver, so this one goes by AMD's name.
#include <terracull/mesh_store.hpp>
#include <terracull/terrain.hpp>

#include <glad/gl.h>
#include <headless_context.h>
#include <glm/ext/matrix_clip_space.hpp>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>

using namespace terracull;

namespace {

constexpr int kSide = 64;
// Enough for a guess, and for two rounds of the sort.
constexpr int kSections = 200;

/// Source text by the file extension of its stage.
using Stages = std::map<std::string, std::string>;

struct Program {
    std::string label = "unlabelled";
    Stages stages;
};

std::map<GLuint, std::string> sourceOfShader;
std::map<GLuint, std::size_t> indexOfProgram;
std::vector<Program> programs;
GLint subpixelBits = 0;

const GLubyte* getString(GLenum name) {
    const auto bytes = [](const char* text) { return reinterpret_cast<const GLubyte*>(text); };
    if (name == GL_VENDOR) return bytes("AMD");
    if (name == GL_RENDERER) return bytes("AMD Radeon RX 6800 (radeonsi, navi21, ACO)");
    return glGetString(name);
}

void getIntegerv(GLenum name, GLint* value) {
    glGetIntegerv(name, value);
    if (name == GL_SUBPIXEL_BITS) *value = subpixelBits;
}

void shaderSource(GLuint shader, GLsizei count, const GLchar* const* parts, const GLint* lengths) {
    std::string& source = sourceOfShader[shader] = "";
    for (GLsizei i = 0; i < count; ++i) {
        source += lengths != nullptr && lengths[i] >= 0 ? std::string_view(parts[i], lengths[i]) : parts[i];
    }
    glShaderSource(shader, count, parts, lengths);
}

void linkProgram(GLuint name) {
    static const std::map<GLint, std::string> kExtensions{
        {GL_COMPUTE_SHADER, "comp"}, {GL_VERTEX_SHADER, "vert"}, {GL_FRAGMENT_SHADER, "frag"}};
    std::array<GLuint, 8> shaders{};
    GLsizei count = 0;
    glGetAttachedShaders(name, shaders.size(), &count, shaders.data());
    indexOfProgram[name] = programs.size();
    Program& program = programs.emplace_back();
    for (const GLuint shader : std::span(shaders).first(count)) {
        GLint type = 0;
        glGetShaderiv(shader, GL_SHADER_TYPE, &type);
        program.stages[kExtensions.at(type)] = sourceOfShader.at(shader);
    }
    glLinkProgram(name);
}

void objectLabel(GLenum kind, GLuint name, GLsizei length, const GLchar* label) {
    if (kind == GL_PROGRAM && indexOfProgram.contains(name)) {
        programs[indexOfProgram[name]].label = length >= 0 ? std::string_view(label, length) : label;
    }
    glObjectLabel(kind, name, length, label);
}

GlLoader::Function loadRecording(const char* name) {
    const auto wrap = [](auto* function) { return reinterpret_cast<GlLoader::Function>(function); };
    static const std::map<std::string_view, GlLoader::Function> kWrappers{{"glGetString", wrap(getString)},
                                                                          {"glGetIntegerv", wrap(getIntegerv)},
                                                                          {"glShaderSource", wrap(shaderSource)},
                                                                          {"glLinkProgram", wrap(linkProgram)},
                                                                          {"glObjectLabel", wrap(objectLabel)}};
    const auto found = kWrappers.find(name);
    return found != kWrappers.end() ? found->second : headlessGetProcAddress(name);
}

GLuint makeDepthTexture(GLenum target) {
    constexpr GLenum kFormat = GL_DEPTH_COMPONENT32F;
    GLuint name = 0;
    glCreateTextures(target, 1, &name);
    switch (target) {
        case GL_TEXTURE_2D: glTextureStorage2D(name, 1, kFormat, kSide, kSide); break;
        case GL_TEXTURE_2D_ARRAY: glTextureStorage3D(name, 1, kFormat, kSide, kSide, 2); break;
        case GL_TEXTURE_2D_MULTISAMPLE: glTextureStorage2DMultisample(name, 4, kFormat, kSide, kSide, GL_TRUE); break;
        default: glTextureStorage3DMultisample(name, 4, kFormat, kSide, kSide, 2, GL_TRUE);
    }
    return name;
}

// Shaders are compiled on first use, so this culls with boxes and every kind of depth.
void cullEveryWay(auto& culler) {
    View view = culler.createView({.maxSeenSections = 1});
    const WorldBox box{{0, 0, -5}, {1, 1, -4}};
    view.setBoxes({&box, 1});

    const std::pair<GLenum, int> targetsAndSamples[] = {{GL_TEXTURE_2D, 1},
                                                        {GL_TEXTURE_2D_ARRAY, 1},
                                                        {GL_TEXTURE_2D_MULTISAMPLE, 4},
                                                        {GL_TEXTURE_2D_MULTISAMPLE_ARRAY, 4}};
    for (const auto& [target, samples] : targetsAndSamples) {
        view.setCamera(
            {.clipFromOrigin = glm::perspective(1.2, 1.0, 0.1, 100.0), .viewport = {0, 0, kSide, kSide, samples}});
        culler.cullEarly(view);
        culler.cullLate(view, DepthSource::texture(makeDepthTexture(target)));
    }
}

void useTerrain(Terrain& terrain) {
    const Material materials[] = {
        {}, {.form = Material::Form::Cube}, {.form = Material::Form::Cube, .layer = Layer::Translucent}};
    SectionCells blocks;
    blocks.at(1, 1, 1) = 1;
    blocks.at(3, 1, 1) = 2;
    const SectionMesh mesh = meshSection(blocks, {.materials = materials});
    for (int i = 0; i < kSections; ++i) terrain.set({0, 0, -i}, mesh);
    cullEveryWay(terrain);

    // Edits that lie apart are scattered by a shader.
    for (int i = 0; i < kSections; i += 4) terrain.set({0, 0, -i}, mesh);
    cullEveryWay(terrain);
}

void useMeshStore(const MeshFormat& format, const DrawDataSlots& drawData) {
    MeshStore store({.culler = {.loadGl = loadRecording}, .format = format, .drawData = drawData});
    const glm::vec3 vertices[] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    const std::uint16_t triangle[] = {0, 1, 2};
    const std::uint32_t quad[] = {0, 1, 2, 0, 2, 3};
    PassMesh mesh{.vertices = std::as_bytes(std::span(vertices))};
    if (format.indexBits == 16) mesh.indices = triangle;
    if (format.indexBits == 32) mesh.indices = quad;
    std::array meshes{mesh, mesh};
    meshes[1].pass = Pass::Sorted;
    for (std::uint64_t key = 0; key < kSections; ++key) store.set({.key = key, .meshes = meshes});
    cullEveryWay(store);
}

void useCuller() {
    TerrainCuller culler({.loadGl = loadRecording});
    culler.passState(Pass::Primary).configure({.drawData = {.wordAttribute = 1}});
    for (const Pass pass : {Pass::Primary, Pass::Sorted}) {
        for (int i = 0; i < kSections; ++i) {
            culler.sections().set(pass, i,
                                  {.origin = {0, 0, -kSectionSize * i},
                                   .bounds = {{0, 0, 0}, {1, 1, 1}},
                                   .posts = {0, 4, 4, 4, 4, 4, 4, 4}});
        }
    }
    cullEveryWay(culler);
}

// The fragment shader reads the output, or the compiler would drop the work that made it.
void addHostProgram(const std::string& label, const std::string& snippet, const std::string& body) {
    programs.push_back(
        {label,
         {{"vert", "#version 450\n" + snippet + "layout(location = 0) out vec4 shade;\nvoid main() {" + body + "}\n"},
          {"frag",
           "#version 450\nlayout(location = 0) in vec4 shade;\nlayout(location = 0) out vec4 colour;\n"
           "void main() { colour = shade; }\n"}}});
}

void record() {
    for (const GLint bits : {8, 4}) {
        subpixelBits = bits;
        for (const int maxLevel : {0, 1}) {
            Terrain terrain({.culler = {.loadGl = loadRecording}, .maxLevel = maxLevel});
            useTerrain(terrain);
            addHostProgram("vertexGlsl", terrain.vertexGlsl(), R"(
                TerracullCorner corner = terracullCorner();
                gl_Position = terracullPosition(corner);
                shade = vec4(corner.normal + corner.position, corner.ambientOcclusion);
                shade += vec4(corner.uv, corner.data, 0);
            )");
        }
    }
    Terrain looks({.culler = {.loadGl = loadRecording},
                   .padding = {0, 0.1F, 0},
                   .movingBits = 1,
                   .overlayBits = 2,
                   .freeCorners = true});
    useTerrain(looks);
    addHostProgram("vertexGlsl", looks.vertexGlsl(), R"(
        TerracullCorner corner = terracullCorner();
        gl_Position = terracullPosition(corner, vec3(terracullWord(corner, corner.index)));
        shade = corner.light * corner.tint + vec4(corner.atlasUv, corner.uv) + corner.normal.xyzz;
    )");
    // These formats take each branch of the shaders' defines.
    for (const auto& [indexBits, verticesPerFace, wordAttribute] : {std::array{0, 4, -1}, {16, 3, 1}, {32, 6, -1}}) {
        useMeshStore({.strideBytes = 12, .indexBits = indexBits, .verticesPerFace = verticesPerFace},
                     {.wordAttribute = wordAttribute});
    }
    useCuller();
    addHostProgram("drawDataGlsl", drawDataGlsl(0),
                   "gl_Position = vec4(terracullDrawOffset(), 1); shade = vec4(terracullDrawWord());");
}

// Each different text is saved once. Variants that share a label are numbered.
void save(const std::filesystem::path& folder) {
    std::map<std::string, std::vector<Stages>> variantsOfLabel;
    for (auto [label, stages] : programs) {
        std::vector<Stages>& variants = variantsOfLabel[label];
        if (std::ranges::find(variants, stages) != variants.end()) continue;
        variants.push_back(stages);

        if (variants.size() > 1) label += "-" + std::to_string(variants.size());
        std::ranges::replace(label, '/', ':');
        std::ranges::replace(label, ' ', '_');
        std::filesystem::create_directories(folder / label);
        for (const auto& [extension, source] : stages) {
            std::ofstream file;
            file.exceptions(std::ios::failbit | std::ios::badbit);
            file.open(folder / label / ("shader." + extension));
            file << source << std::flush;
        }
    }
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2) throw std::runtime_error("Usage: record_shaders FOLDER");
    const std::unique_ptr<HeadlessContext, void (*)(HeadlessContext*)> context(headlessCreate(kSide, kSide, 0),
                                                                               headlessDestroy);
    if (!context || gladLoadGL(headlessGetProcAddress) == 0) throw std::runtime_error("no OpenGL 4.5 context");
    record();
    save(argv[1]);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
