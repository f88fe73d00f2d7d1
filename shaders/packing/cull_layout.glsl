// The tables of the culling stages. This file is both GLSL and C++. Arrays of two are by phase: early, then late.

// std430. One section of one pass.
struct Record {
    ivec3 origin;
    uint info;
    uint posts[8];
    uint base;
    uint bounds[3];  // int16 pairs: min x, y, z, then max x, y, z
};

// Record.info: the non-empty facings, the level (see tcLevelShift), and:
const uint kFacingMask = 0x7Fu;
const uint kHasParent = 0x800u;
const uint kHasAllChildren = 0x1000u;
const uint kWaiting = 0x2000u;  // An ancestor lacks children, and is drawn instead.
const uint kStoreBits = 0xC080u;  // The section's store may use them as it likes.
const uint kBufferShift = 16u;

// std140, 160 bytes.
struct Frustum {
    vec4 planes[6];
    ivec4 control;  // entry count, first-index mask, bypass-frustum, flags
    vec4 camera;    // the anchor
    ivec4 batch;    // first entry
    vec4 pyramid;   // width, height, vertices and indices per primitive
};

// Frustum.control.w
const uint kFromList = 1u;  // Entries are the host's list, not the visible groups'.
const uint kDoubleSided = 2u;
const uint kGridAligned = 4u;
const uint kUnindexed = 8u;
const uint kOnlyTooCoarse = 16u;  // Keeps just the sections that would give way to their children, if they had them.
const uint kKeepEdgeOn = 32u;
const uint kDisplaced = 64u;  // Some padding was declared.
const uint kSortsBorders = 128u;  // See kCellParts.
const uint kFacesTurn = 256u;  // Snapping or the padding can turn a face that points away, and it is then drawn.

// PassBlock.writes: what the section stage makes of a section that it keeps.
const uint kWritesCommands = 0u;  // Appended to its batch.
const uint kWritesCommandsInOrder = 1u;  // Put where its entry says.
const uint kWritesSpansToRefine = 2u;
const uint kWritesSpansToSort = 3u;
const uint kWritesSpansToReport = 4u;

// std140. What a pass needs beyond the frustum block.
struct PassBlock {
    ivec3 sectionSize;
    uint index;
    ivec3 eyeCell;
    uint firstBatch;
    float padding;
    float paddingPerCell;
    uint writes;
    uint commandsPerSection;  // Of a sorted pass.
    vec3 gridOffset;  // Of the sections' origins from the whole numbers that their records hold.
    float originDistance;  // From the eye to where the host's floats count from.
};

// An entry is its slot, then a number above a facing mask: in a list its output base, and in a group its pass.
const uint kNoSlot = 0xFFFFFFFFu;
const uint kOutputBaseShift = 8u;

const uint kEntriesPerGroup = 32u;
const uint kGroupCells = 4u;  // Along each axis.

// std430. Up to kEntriesPerGroup sections of one pass and one level, in one box of cells.
struct Group {
    ivec3 low;
    uint info;  // The level, and kHasParent if all its sections have one. 0 facings: unused.
    ivec3 high;
    uint passIndex;
    ivec3 cellOrigin;
    uint padding;
};

// The length of a list, laid out so that it is also the indirect dispatch that consumes the list.
struct Counter {
    uint workGroups[3];
    uint count;
};

const uint kPassCount = 16u;

// std430. One pass's part of a view's list of visible groups, and what the group stage must know of that pass.
struct GroupList {
    Counter groups;
    uint first;
    float padding;
    float paddingPerCell;
    uint gridAligned;
    vec3 gridOffset;
    float originDistance;
    uvec2 unused;
    uint keepEdgeOn;
    uint displaced;
};

// std430. What each stage kept of one pass, for the report.
struct PassTally {
    uint groups[2];
    uint sections[2];
    uint clusters[2];  // A store's stages add to this.
    uint elements[2];  // To this too, for the passes that they refine.
    uint listed;  // The places that those asked for in their list, which may be more than there are.
};

struct Tallies {
    PassTally passes[kPassCount];
    uint seen;  // The sections that asked for a place in the list of those seen.
    uint guessedSections;  // What a guess drew into its own depth.
    uint guessedFaces;
};

// std430. The commands or spans of one pass that come from one buffer.
struct Batch {
    Counter written[2];  // Its dispatch has kLanesPerSpan threads a span.
    Counter sorted;      // Of a sorted pass: a thread a span, and the commands that those become.
    uint first[2];
    uint earlyRoom;
};

struct Command {
    uint count;
    uint instanceCount;
    uint firstIndex;
    uint baseVertex;
    uint baseInstance;
};

// std430. A section that is kept, on its way to a later stage: its primitives from the first visible facing to the last.
struct Span {
    ivec3 origin;
    uint info;  // The record's, with only the visible facings, and the two bits below in place of the buffer.
    uint slot;
    uint first;  // In primitives from the start of its buffer.
    uint sortKey;  // In a pass that is not sorted, where the section's primitives end.
    // The primitives of this span and of those before it in its run. The section stage makes each span a run of its
    // own; the sort, and the joining of spans into one draw, make longer ones.
    uint runningCount;
};

const uint kDrawnEarly = 0x10000u;
const uint kDrawnWhole = 0x20000u;  // A store's stages had no room to refine it.

// The relative error allowed for a float matrix product and divide: four units in the last place, each side.
const uint kRoundingBits = 21u;
const float kRounding = 1.0f / float(1u << kRoundingBits);

const uint kWorkGroupSize = 64u;
const uint kLanesPerSpan = 8u;  // Threads that share one span's clusters or primitives.
// A sorted span with more gets further rows of work groups. That bounds each thread's run, which Mesa's software driver
// cuts off after 65,535 loop iterations.
const uint kPrimitivesPerRow = 2048u;

const int kPyramidLevels = 8;
const int kPyramidShift = 2;  // A texel of level 0 is 4 pixels square.
const int kTopTexelPixels = 1 << (kPyramidShift + kPyramidLevels - 1);

// Uniform blocks and textures. Storage blocks are bound by name, so each shader numbers its own, from 0 to 7.
const uint kViewBinding = 0u;
const uint kFrustumBinding = 1u;
const uint kPassBinding = 2u;
const uint kDepthUnit = 0u;
const uint kPyramidUnit = 1u;
