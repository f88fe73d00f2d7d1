#version 450
// The face stage of a guess, for a host's own faces. A quad counts as the parallelogram of its first corner.

#define PAGE_BINDING 4
#include "refine/guess_faces.glsl"
#include "proxies.glsl"

GuessedFace guessFace(uint face, Section section) {
    uint word = words[face];
    Proxy proxy = unpackProxy(word, section.level);
    Corners corners = cornersOf(face, word, proxy, section);
    bool facesEye = dot(cross(corners.b, corners.d), tcView.towardViewer - corners.a * tcView.perspective) > 0.0;
    return GuessedFace(Occluder(corners.a, corners.b, corners.d, proxy.kind == kProxyTriangle),
                       facesEye || passHas(kDoubleSided), proxy.onGrid);
}
