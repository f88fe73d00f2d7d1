#include "support/scene.hpp"

#include "support/gl_spy.hpp"

#include <gtest/gtest.h>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <bit>
#include <sstream>

namespace terracull::test {
namespace {

constexpr const char* kVertexCommon = R"(
    layout(location = 1) uniform float sway;
    out vec3 place;
    flat out vec3 paint;

    // As the C++ function of this name.
    vec3 displacement(vec3 inSection) { return sway * 0.577 * sin(inSection.yzx * 1.3 + inSection.zxy * 0.7); }

    // The same sum as layerValue().
    void shade(uvec2 id, uint data, vec3 inSection, ivec3 origin, vec3 normal) {
        int axis = abs(normal.x) > 0.5 ? 0 : abs(normal.y) > 0.5 ? 1 : 2;
        uint plane = uint(origin[axis] + int(round(inSection[axis])));
        place = inSection;
        censusId = id;
        paint = vec3(id.x + 1u, id.y, 1u + ((data * 57u + uint(axis) * 101u + plane * 29u) & 255u));
    }
)";

constexpr const char* kFragment = R"(#version 450
    layout(location = 0) uniform int pass;
    in vec3 place;
    flat in vec3 paint;
    out vec4 colour;
    void main() {
        if (pass == 1 && fract(dot(place, vec3(1.1, 1.3, 1.7))) < 0.4) discard;
        colour = pass == 2 ? vec4(0, 0, paint.zz) : vec4(paint.xy, 0, 0);
    }
)";

TargetDesc targetFor(const Shot& shot) {
    const Viewport& viewport = shot.camera.viewport;
    const glm::ivec2 corner(viewport.x + viewport.width, viewport.y + viewport.height);
    TargetDesc desc{glm::max(corner + shot.borderPixels, 1), viewport.samples, shot.depthFormat};
    if (shot.route == DepthRoute::ArrayLayer) desc.depth = TargetDesc::Depth::ArrayLayer;
    if (shot.route == DepthRoute::Renderbuffer) desc.depth = TargetDesc::Depth::Renderbuffer;
    if (shot.route == DepthRoute::Window) desc = {.size = kWindowSize, .depth = TargetDesc::Depth::Window};
    return desc;
}

DepthSource depthSource(DepthRoute route, const Target& target) {
    switch (route) {
        case DepthRoute::Texture: return DepthSource::texture(target.depthTexture());
        case DepthRoute::ArrayLayer: return DepthSource::texture(target.depthTexture(), Target::kArrayLayer);
        case DepthRoute::Prepass: return DepthSource::prepass();
        case DepthRoute::None: return DepthSource::none();
        default: return DepthSource::framebuffer(target.framebuffer());
    }
}

void setEnabled(GLenum capability, bool enabled) {
    (enabled ? glEnable : glDisable)(capability);
}

std::string describeSample(const Image& image, std::size_t index) {
    const glm::vec4& colour = image.colour[index];
    std::ostringstream text;
    text.precision(9);
    text << "depth " << image.depth[index] << ", section " << colour.x - 1 << ", quad " << colour.y << ", blend "
         << colour.z << ", sum " << colour.w;
    return text.str();
}

}  // namespace

glm::dvec3 displacement(const glm::dvec3& place, float sway) {
    return sway * 0.577 *
           glm::sin(glm::dvec3(place.y, place.z, place.x) * 1.3 + glm::dvec3(place.z, place.x, place.y) * 0.7);
}

bool sameSample(const Image& a, const Image& b, std::size_t index, bool ordered) {
    return std::bit_cast<std::uint32_t>(a.depth[index]) == std::bit_cast<std::uint32_t>(b.depth[index]) &&
           (!ordered || a.colour[index].z == b.colour[index].z) && a.colour[index].w == b.colour[index].w;
}

CullerDesc testCullerDesc(bool indirectCount) {
    return {.loadGl = spiedLoader(), .initialSlots = 16, .indirectCount = indirectCount};
}

CullerDesc descWarningInto(std::string& text) {
    CullerDesc desc = testCullerDesc();
    desc.log = [&text](LogLevel level, std::string_view message) {
        if (level == LogLevel::Warning) text += message;
    };
    return desc;
}

std::size_t Frame::quadsVisible() const {
    std::vector<std::pair<float, float>> ids;
    for (const glm::vec4& colour : image.colour) {
        if (colour.x != 0) ids.emplace_back(colour.x, colour.y);
    }
    std::sort(ids.begin(), ids.end());
    return std::unique(ids.begin(), ids.end()) - ids.begin();
}

Scene::Scene() {
    glGenQueries(1, &query_);
}

Scene::~Scene() {
    glDeleteQueries(1, &query_);
}

GLuint Scene::link(const std::string& prelude, const std::string& vertexGlsl) {
    return linkProgram({{GL_VERTEX_SHADER, "#version 450\n" + prelude + QuadCensus::kGlsl + kVertexCommon + vertexGlsl},
                        {GL_FRAGMENT_SHADER, kFragment}});
}

void Scene::call(const std::function<void()>& library, bool draws) {
    const std::function<void()> counted = [&] { census_.count(library); };
    const std::function<void()>& action = draws && inCensus_ ? counted : library;
    if (aroundCalls) {
        aroundCalls(action, draws);
    } else {
        action();
    }
}

void Scene::load(const World& world, const glm::ivec3& shiftBlocks) {
    const glm::ivec3 shift = shiftBlocks / kSectionSize;
    for (const SectionPos& pos : world.sections()) {
        set({pos.x + shift.x, pos.y + shift.y, pos.z + shift.z}, world.mesh(pos));
    }
}

void Scene::update(World& world, const glm::ivec3& shiftBlocks) {
    const glm::ivec3 shift = shiftBlocks / kSectionSize;
    for (const SectionPos& pos : world.takeEdited()) {
        set({pos.x + shift.x, pos.y + shift.y, pos.z + shift.z}, world.mesh(pos));
    }
}

void Scene::prepareTarget(const Shot& shot) {
    camera_ = hostCamera(shot.camera);
    const TargetDesc desc = targetFor(shot);
    // The old one goes first, so that the driver may hand out its names again.
    if (target_ && target_->desc() != desc) target_.reset();
    if (!target_) target_ = std::make_unique<Target>(desc);
    target_->clear(shot.camera.clip.reversed ? 0.0F : 1.0F);
}

void Scene::preparePass(const View& view, const Shot& shot, Pass pass, bool culled) {
    const auto& [x, y, width, height, samples] = shot.camera.viewport;
    const ClipConvention& clip = shot.camera.clip;
    const bool sorted = pass == Pass::Sorted;
    glViewport(x, y, width, height);
    glClipControl(clip.upperLeft ? GL_UPPER_LEFT : GL_LOWER_LEFT,
                  clip.zeroToOne ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    setEnabled(GL_DEPTH_CLAMP, clip.depthClamp);
    glEnable(GL_DEPTH_TEST);
    // Letting ties pass asks more of the culler. A prepass cannot know the precision at which the host's depths tie.
    if (shot.route == DepthRoute::Prepass) {
        glDepthFunc(clip.reversed ? GL_GREATER : GL_LESS);
    } else {
        glDepthFunc(clip.reversed ? GL_GEQUAL : GL_LEQUAL);
    }
    glDepthMask(sorted ? GL_FALSE : GL_TRUE);
    setEnabled(GL_POLYGON_OFFSET_FILL, shot.polygonOffsetFactor != 0);
    glPolygonOffset(shot.polygonOffsetFactor, 0);
    setEnabled(GL_CULL_FACE, shot.glFaceCulling);
    glFrontFace(GL_CCW);
    setEnabled(GL_BLEND, sorted);
    glBlendColor(1, 1, kLayerTransmission, 1);
    glBlendFuncSeparate(GL_ONE, GL_CONSTANT_COLOR, GL_ONE, GL_ONE);
    useProgram(view, shot, culled);
    glUniform1i(kPassUniform, static_cast<GLint>(pass));
    glUniform1f(kSwayUniform, shot.sway);
}

std::size_t Scene::countQuads(const std::function<void()>& draws) const {
    glBeginQuery(GL_PRIMITIVES_GENERATED, query_);
    try {
        draws();
    } catch (...) {
        glEndQuery(GL_PRIMITIVES_GENERATED);
        throw;
    }
    glEndQuery(GL_PRIMITIVES_GENERATED);
    GLuint triangles = 0;
    glGetQueryObjectuiv(query_, GL_QUERY_RESULT, &triangles);
    return triangles / trianglesPerFace();
}

void Scene::finish(Frame& frame) const {
    frame.image = target_->read();
    for (const glm::vec4& colour : frame.image.colour) {
        frame.coveredSamples += colour.x != 0 ? 1 : 0;
        frame.blendedSamples += colour.w != 0 ? 1 : 0;
    }
}

Frame Scene::renderCulled(View& view, const Shot& shot, bool takesCensus) {
    const auto drawPasses = [&](std::initializer_list<Pass> passes, Phase phase) {
        return countQuads([&] {
            for (const Pass pass : passes) {
                preparePass(view, shot, pass, true);
                draw(view, pass, phase);
            }
        });
    };
    const bool prepass = shot.route == DepthRoute::Prepass;
    Frame frame;
    census_.clear();
    inCensus_ = takesCensus && !prepass;
    prepareTarget(shot);
    call([&] { view.setCamera(camera_); });
    cullEarly(view);
    if (prepass) {
        GLuint framebuffer = 0;
        call([&] { framebuffer = view.beginPrepass(); });
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    }
    frame.quadsDrawnEarly = drawPasses({Pass::Primary, Pass::Second}, Phase::Early);
    cullLate(view, depthSource(shot.route, *target_));
    if (prepass) glBindFramebuffer(GL_FRAMEBUFFER, target_->framebuffer());
    inCensus_ = takesCensus;
    frame.quadsDrawn = drawPasses({Pass::Primary, Pass::Second, Pass::Sorted}, prepass ? Phase::Both : Phase::Late) +
                       (prepass ? 0 : frame.quadsDrawnEarly);
    finish(frame);
    return frame;
}

Frame Scene::renderUnculled(View& view, const Shot& shot) {
    Frame frame;
    inCensus_ = false;
    prepareTarget(shot);
    frame.quadsUnculled = countQuads([&] {
        for (const Pass pass : kDefaultPasses) {
            preparePass(view, shot, pass, false);
            drawUnculled(view, pass);
        }
    });
    finish(frame);
    return frame;
}

Frame Scene::compare(View& view, const Shot& shot) {
    Frame frame = renderCulled(view, shot, true);
    EXPECT_EQ(census_.quads(trianglesPerFace()), frame.quadsDrawn) << "the census has missed quads";
    frame.mostDrawsOfOneQuad = census_.mostDrawsOfOneQuad(trianglesPerFace());
    const Frame reference = renderUnculled(view, shot);
    frame.quadsUnculled = reference.quadsUnculled;
    frame.drawsAllowed = mostDrawsOfAQuad(view, frame.quadsUnculled);
    const Image& got = frame.image;
    const Image& wanted = reference.image;
    const bool ordered = ordersLayers(view);
    std::vector<std::size_t> wrong;
    for (std::size_t i = 0; i < got.depth.size(); ++i) {
        if (!sameSample(got, wanted, i, ordered)) wrong.push_back(i);
    }
    const std::size_t differing = wrong.size();
    dropExplained(view, shot, got, wanted, wrong);
    frame.wrongSamples = wrong.size();
    frame.explainedSamples = differing - wrong.size();
    if (wrong.empty()) return frame;
    const std::size_t i = wrong.front();
    const std::size_t pixel = i / got.samples;
    frame.firstWrong = "first at (" + std::to_string(pixel % got.size.x) + ", " + std::to_string(pixel / got.size.x) +
                       ") sample " + std::to_string(i % got.samples) + "\n  culled:   " + describeSample(got, i) +
                       "\n  unculled: " + describeSample(wanted, i);
    return frame;
}

Frame Scene::exact(View& view, const Shot& shot) {
    Frame frame = compare(view, shot);
    EXPECT_EQ(frame.wrongSamples, 0U) << "in the view's frame " << view.frame() << ", " << frame.firstWrong;
    EXPECT_LE(frame.mostDrawsOfOneQuad, frame.drawsAllowed) << "a quad was drawn twice";
    return frame;
}

Frame Scene::settle(View& view, const Shot& shot) {
    exact(view, shot);
    exact(view, shot);
    return exact(view, shot);
}

}  // namespace terracull::test
