// Looks for a texel in which something can show: depth first, down the pyramid and into the depth's own pixels.
//
// The includer declares a Footprint with `pixels` and `nearest`, and
//     bvec4 canShow(Footprint, vec2 centre, float side, vec4 farthest)
// for a square of texels `side` pixels wide, given the centre of its first.

const uint kHidden = 0u;
const uint kShows = 1u;
const uint kShowsThroughPinhole = 2u;  // Beside a pixel that is much nearer than it.

// A search that takes longer than this gives up, and says that it shows.
const int kMostSearchSteps = 64;
const float kPinholeRatio = 0.9;

// Starts from texels of 2^rootShift pixels, and believes those of 2^finestShift, at most seven levels below. Shift 0,
// the pixels, needs SEARCH_PIXELS. Shift 1 has no data and hides nothing, so it is neither root nor finest.
uint searchDepth(Footprint footprint, int rootShift, int finestShift) {
    if ((tcView.flags & tcHasDepth) == 0u) finestShift = rootShift;
    ivec4 roots = footprint.pixels >> rootShift;
    ivec2 root = roots.xy;
    ivec2 at = root;
    int shift = rootShift;
    uint unopened = 0u;  // A stack: for each square from the root down, four bits for its texels still to be opened.
    // The loop returns from inside: after one that threads leave at different times, Mesa 22's software driver gives
    // all of them the values of the last iteration.
    for (int steps = 1;; ++steps) {
        vec4 farthest = shift >= kPyramidShift ? pyramidSquare(at, shift - kPyramidShift) : vec4(0.0);
#if SEARCH_PIXELS
        if (shift == 0) farthest = nearnessOfSquare(at);
#endif
        if ((tcView.flags & tcHasDepth) == 0u) farthest = vec4(0.0);
        float side = float(1 << shift);
        uvec4 bits = uvec4(canShow(footprint, (vec2(at) + 0.5) * side, side, farthest)) &
                     uvec4(insideOf(at, footprint.pixels >> shift));
        uint open = bits.x | bits.y << 1 | bits.z << 2 | bits.w << 3;
        if (open != 0u && shift == finestShift) {
            float beside = max(max(farthest.x, farthest.y), max(farthest.z, farthest.w));
            if (shift == 0 && footprint.nearest < kPinholeRatio * beside) return kShowsThroughPinhole;
            return kShows;
        }

        unopened = unopened << 4 | open;
        bool nextRoot = unopened == 0u;
        bool nextRow = root.x + 1 >= roots.z;
        if (nextRoot && nextRow && root.y + 1 >= roots.w) return kHidden;
        if (steps == kMostSearchSteps) return kShows;

        // Back up to the nearest square that has a texel left, and open that texel. With none left, take the next root.
        int bit = max(findLSB(unopened), 0);
        int up = bit >> 2;
        ivec2 parent = shift + up == rootShift ? root : at >> up & ~1;
        unopened = (unopened & unopened - 1u) >> (bit & ~3);
        root = !nextRoot ? root : nextRow ? ivec2(roots.x, root.y + 2) : ivec2(root.x + 2, root.y);
        at = nextRoot ? root : 2 * (parent + (ivec2(bit, bit >> 1) & 1));
        shift = nextRoot ? rootShift : shift + up - 1;
    }
}
