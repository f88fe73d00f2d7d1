#version 450
// The face stage, for a host's own faces. It reads their proxies, and never a vertex.

#define SEARCH_PIXELS 1
#if LATE
#define COMMANDS_BINDING 0
#else
#define COMMANDS_BINDING 6
#endif
#define PAGE_BINDING 4
#define LISTED_BINDING 7
#include "page.glsl"
#include "cull/box_rules.glsl"
#include "refine/face_filter.glsl"
#include "face_footprint.glsl"
#include "index_list.glsl"
#if LATE
#include "survivors.glsl"
#else
#include "cull/counters.glsl"
#endif

Glance filterCluster(Section section, uint firstFace, uint reviewed) {
    vec3 corner = eyeSpaceOf(section, vec3(0.0));
    // A free face's cube can reach past the section, but the face cannot.
    Box box = Box(corner - pass.padding, corner + float(16u << section.level) + pass.padding);
    float distance = 2.0 * float(16u << section.level) + farthestDistance(box);
    float slack = passHas(kDoubleSided) ? 3e38 : facingSlack(box);
    float tip = tipOf(box, surfacesOfPass()) + pass.padding * tcView.perspective;
    bool edgeOn = mayBeEdgeOn(box, surfacesOfPass());

    Glance glance = Glance(0u, 0u, 0u);
    for (uint i = 0u;;) {
        uint word = words[firstFace + i];
        Proxy proxy = unpackProxy(word, section.level);
        vec3 centre = eyeSpaceOf(section, proxy.low + 0.5 * proxy.size);
        float toEye = dot(proxy.axis, tcView.towardViewer - centre * tcView.perspective);
        float slope = dot(proxy.axis, tcView.planeSlope) / max(abs(toEye) - tip, 1e-20);
        uint sight = filterBox(FilteredBox(centre, 0.5 * proxy.size + pass.padding, distance,
                                           edgeOn && !proxy.onGrid ? 1e20 : slope,
                                           !proxy.onGrid || passHas(kDisplaced), pass.originDistance),
                               reachOf((reviewed >> i & 1u) != 0u));
        if (proxy.onGrid && (proxy.kind >= 3u ? -toEye : toEye) < -slack) sight = kUnseen;
        glance.mayShow |= uint(sight == kSeen) << i;
        glance.coming |= uint(sight == kComing) << i;
        // Its base may have no history, so only the late phase is sure to come after that.
        glance.lateOnly |= uint((word & kProxyOverlay) != 0u) << i;
        if (++i == kFacesPerCluster) break;
    }
    return glance;
}

Finding testFace(uint face, Section section, uint facings, float reach) {
    uint word = words[face];
    Proxy proxy = unpackProxy(word, section.level);
    bool mayFaceEye;
    Footprint footprint = footprintOf(cornersOf(face, word, proxy, section), proxy.kind, reach, mayFaceEye);
    bool cubeOnly = !proxy.onGrid && (word & kProxyCubeOnly) != 0u;
    footprint.unbounded = footprint.unbounded || cubeOnly;
    bool drawn = (mayFaceEye || cubeOnly || passHas(kDoubleSided)) && (facings >> min(proxy.kind, tcUnassigned) & 1u) != 0u;
    if (!drawn || (LATE == 0 && (word & kProxyOverlay) != 0u)) return Finding(false, false, false);
    return findingOf(footprint);
}

// The late phase has no binding left for the tallies, so the index stage adds its count to them.
void tally(uint faces) {
#if LATE
    atomicAdd(pageWork[workIndex].facesListed, faces);
#else
    atomicAdd(tallies.passes[pass.index].elements[0], faces * FACE_INDICES);
#endif
}

// `faces` is not 0.
void listFaces(uint at, uint faces, uint firstFace, Section section) {
    for (Numbering numbering = numberingOf(section.endFace);; ++at) {
        listFace(at, firstFace + uint(findLSB(faces)), numbering);
        faces &= faces - 1u;
        if (faces == 0u) break;
    }
}

// How many faces the work group lists, and where they start.
shared uint groupCount;
shared uint groupFirst;

// plan_early.comp has settled the early phase's room.
bool fits(uint end) {
    return LATE == 0 || end <= listRoom;
}

// Lists faces in no order. The work group's take one stretch of the list, which is one command.
void listAtOnce(uint faces, uint firstFace, Section section, uint span) {
    bool leads = gl_LocalInvocationID.x == 0u;
    if (leads) groupCount = 0u;
    synchronise();
    uint at = faces != 0u ? atomicAdd(groupCount, uint(bitCount(faces))) : 0u;
    synchronise();
    uint count = groupCount;
    if (leads && count != 0u) {
        uint first = groupFirst = takePlaces(count);
        if (fits(first + count)) {
            addListCommand(first, first + count, 0u);
            tally(count);
        }
    }
    synchronise();
    if (faces == 0u) return;
    if (fits(groupFirst + count)) listFaces(groupFirst + at, faces, firstFace, section);
    else drawWhole(span);
}

// Adds faces, in no order, to the command that plan_early.comp opened for their span.
void listInSpan(uint faces, uint firstFace, Section section, uint span) {
    if (faces == 0u) return;
    uint command = firstListCommand + span;
    uint count = uint(bitCount(faces));
    uint index = commands[command].firstIndex + atomicAdd(commands[command].count, count * FACE_INDICES);
    listFaces(index / FACE_INDICES, faces, firstFace, section);
    tally(count);
}

// The index stage takes the late faces that must go section by section: overlays, which keep their order, and faces with
// per-draw data.
void keepFaces(uint survivors, uint lateOnly, uint firstFace, Section section, uint span) {
    if ((spans[span].info & kDrawnWhole) != 0u) survivors = 0u;
#if !WRITES_DRAW_DATA
    listAtOnce(survivors & ~lateOnly, firstFace, section, span);
    survivors &= lateOnly;
    if (LATE != 0 && survivors != 0u) leaveUnfinished(span);
#elif !LATE
    listInSpan(survivors, firstFace, section, span);
#endif
#if LATE
    if (survivors != 0u) survivorsByCluster[firstFace / kFacesPerCluster] = survivorStamp | survivors;
#endif
}
