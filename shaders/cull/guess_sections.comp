#version 450
// The section stage of a guess: one thread an entry of one pass. It keeps the sections of this round that the guessed
// depth does not hide, and in the last round stamps them as seen.
//
// With FROM_BOXES, nothing more is known of them than their boxes, and it draws what those suggest. Otherwise it hands
// on the spans of a refined pass.

#ifndef FROM_BOXES
#define FROM_BOXES 0
#endif
#define SEARCH_PIXELS 1
#include "box_tests.glsl"
#include "entries.glsl"
#include "section_output.glsl"
#include "section_rules.glsl"
#if FROM_BOXES
#include "guess_ground.glsl"
#endif

layout(local_size_x = kWorkGroupSize) in;

const int kSectionLevels = 3;  // Of the depth search.
// Boxes are too coarse to hide what is so near, such as the cave that the eye is in.
const float kTrustedBlocks = 48.0;

// Under perspective, its distance. Otherwise how far it is from the near plane to the far one.
float remotenessOf(Box box) {
    float depth = 1.0 - (tcView.windowFromEye * vec4(0.5 * (box.low + box.high), 1.0)).z / tcView.windowFromEye[3].w;
    return tcView.perspective != 0.0 ? length(gapTo(box)) : clamp(depth, 0.0, 1.0);
}

void guess(uvec2 entry) {
    uint slot = entry.x;
    ivec3 origin = records[slot].origin;
    uint info = records[slot].info;
    Box box = boxOf(slot, origin, levelOf(info));
    uint facings = entry.y & info & facingsTowardEye(box, passHas(kFacesTurn));
    float remoteness = remotenessOf(box);
    bool keep = facings != 0u && remoteness >= tcView.guessBand.x && remoteness < tcView.guessBand.y &&
                isInView(box, 0.0, surfacesToGuess()) && isChosenLevel(slot, origin, info);
    bool trusted = FROM_BOXES != 0 && remoteness < kTrustedBlocks * tcView.perspective;
    if (!keep || (!trusted && sightOf(box, facings, surfacesToGuess(), kSectionLevels) == kUnseen)) return;

    bool hasHistory = stamps[slot] == tcView.stampSeenBefore;
    if (tcView.guessMarks != 0u) {
        stamps[slot] = tcView.stampSeenBefore;
    } else {
        atomicAdd(tallies.guessedSections, 1u);
    }
#if FROM_BOXES
    if (tcView.guessMarks == 0u) drawGroundBehind(box, surfaceOf(slot));
#else
    if (pass.writes == kWritesSpansToRefine) {
        writeSpan(append(pass.firstBatch + (info >> kBufferShift), 1u), slot, origin, info, facings, hasHistory);
    }
#endif
}

void guessEntry(uint i) {
    uvec2 entry = entryAt(i);
    if (entry.x != kNoSlot) guess(entry);
}

void main() {
    FOR_EACH(guessEntry, entryCount())
}
