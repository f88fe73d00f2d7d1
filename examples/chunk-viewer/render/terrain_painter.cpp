#include "render/terrain_painter.hpp"

#include "render/shader_constants.hpp"

namespace viewer {
namespace {

using terracull::Pass;
using terracull::Phase;

glm::vec4 phaseColour(Pass pass, Phase phase) {
    if (pass == Pass::Sorted) return {0.2F, 0.45F, 1.0F, 0.6F};
    return phase == Phase::Early ? glm::vec4(0.35F, 0.8F, 0.4F, 1.0F) : glm::vec4(1.0F, 0.25F, 0.2F, 1.0F);
}

}  // namespace

void useCamera(const CameraDesc& camera) {
    glViewport(0, 0, camera.width, camera.height);
    glClipControl(GL_LOWER_LEFT, camera.reversedDepth ? GL_ZERO_TO_ONE : GL_NEGATIVE_ONE_TO_ONE);
    glDepthFunc(camera.reversedDepth ? GL_GREATER : GL_LESS);
    glEnable(GL_DEPTH_TEST);
}

void clearDepth(const CameraDesc& camera) {
    const float farDepth = camera.reversedDepth ? 0.0F : 1.0F;
    glClearBufferfv(GL_DEPTH, 0, &farDepth);
}

void TerrainPainter::use(const Strategy& strategy, Pass pass) const {
    const Features ofPass = pass == Pass::Second ? cutoutFeatures : pass == Pass::Sorted ? kTranslucent : 0;
    programs.use(effect, features | ofPass | (strategy.drawsMeshVertices() ? kMeshVertices : 0));
}

void TerrainPainter::drawOpaque(Strategy& strategy, Phase phase) const {
    draw(strategy, Pass::Primary, phase);
    if (flushesBetweenPasses) glFlush();
    draw(strategy, Pass::Second, phase);
}

void TerrainPainter::drawSorted(Strategy& strategy) const {
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    draw(strategy, Pass::Sorted, Phase::Late);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
}

void TerrainPainter::draw(Strategy& strategy, Pass pass, Phase phase) const {
    use(strategy, pass);
    if ((features & kByPhase) != 0) {
        const glm::vec4 colour = phaseColour(pass, phase);
        glUniform4fv(glsl::kArgumentLocation, 1, &colour.x);
    }
    strategy.draw(pass, phase);
}

}  // namespace viewer
