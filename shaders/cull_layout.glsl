// The tables of the culling stages. This file is both GLSL and C++.

// std140, 160 bytes.
struct Frustum {
    vec4 planes[6];
    ivec4 control;  // entry count, first-index mask, bypass-frustum, flags
    vec4 camera;    // the anchor
    ivec4 batch;    // first entry
    vec4 pyramid;   // width, height, vertices and indices per primitive
};

// Frustum.control.w
const uint kFromList = 1u;     // Entries are the host's list, not the visible groups'.
const uint kKeepOrder = 2u;    // Commands go to each entry's output base.
const uint kSortSections = 4u;
const uint kRequestsOnly = 8u;  // Survivors are reported, not drawn.
const uint kSpanFacings = 16u;  // One command a section, for the quad stages to refine.
const uint kDoubleSided = 32u;
const uint kGridAligned = 64u;
const uint kUnindexed = 128u;
const uint kWriteDrawData = 256u;

// std140. What a pass needs beyond the frustum block.
struct PassBlock {
    ivec3 sectionSize;
    uint index;
    ivec3 eyeCell;
    uint firstBatch;
    float padding;
    float paddingPerCell;
    uint groupCount;
    uint commandsPerSection;  // Of a sorted pass.
};

// An entry is its slot, then an output base above a facing mask.
const uint kNoSlot = 0xFFFFFFFFu;
const uint kOutputBaseShift = 8u;

const uint kEntriesPerGroup = 32u;
const uint kGroupCells = 4u;  // Along each axis.

// std430. Up to kEntriesPerGroup sections of one level in one box of cells.
struct Group {
    ivec3 low;
    uint info;  // The level, and kHasParent if all its sections have one. 0 facings: unused.
    ivec3 high;
    uint unused0;
    ivec3 cellOrigin;
    uint unused1;
};

// Two arrays in one, to save a binding.
struct GroupState {
    uint listed;  // An item of the list of visible groups.
    uint stamp;   // Of the frame in which the group at this index was last seen.
};

// The length of a list, laid out so that it is also the indirect dispatch that consumes the list.
struct Counter {
    uint workGroups[3];
    uint count;
};

// std430. Arrays of two are by phase.
struct PassTally {
    Counter groups[2];
    uint sections[2];
    uint clusters[2];
    uint elements[2];
    uint listCommands[2];
    uint listed;  // Quads that asked for a place in the quad list, over both phases.
    uint listedEarly;
};

const uint kPassCount = 16u;

struct Tallies {
    PassTally passes[kPassCount];
    uint seen;
};

// std430. The commands of one pass that draw from one buffer.
struct Batch {
    Counter commands[2];
    Counter clusters[2];
    uint drawCount[2];  // Where it differs from commands.count: sorted and refined passes.
    uint firstCommand[2];
    uint earlyRoom;  // In commands.
};

struct Command {
    uint count;
    uint instanceCount;
    uint firstIndex;
    uint baseVertex;
    uint baseInstance;
};

const uint kWorkGroupSize = 64u;
const uint kLanesPerRange = 8u;  // Threads that share one section's clusters.
const uint kMaxRequests = 4096u;
const uint kSortFanIn = 32u;
const uint kSortRounds = 4u;
const uint kQuadsPerListCommand = 16384u;
const uint kPageShift = 24u;  // A place in the quad store is a page above a cluster.

// See quad_history.glsl.
const uint kClustersPerHistoryRun = 32u;
const uint kWordsPerHistoryRun = 17u;

const int kPyramidLevels = 8;
const int kPyramidShift = 2;  // A texel of level 0 is 4 pixels square.
const int kTopTexelPixels = 1 << (kPyramidShift + kPyramidLevels - 1);

// Binding points. No shader uses more than the eight storage bindings that GL guarantees.
#define TC_UNIFORM_VIEW 0
#define TC_UNIFORM_FRUSTUM 1
#define TC_UNIFORM_PASS 2
#define TC_STORAGE_RECORDS 0
#define TC_STORAGE_CONTROL 1
#define TC_STORAGE_COMMANDS 2
#define TC_STORAGE_WORDS 3
#define TC_STORAGE_OWN 4  // This and the three above it mean what each shader says.
#define TC_TEXTURE_DEPTH 0
#define TC_TEXTURE_PYRAMID 1
