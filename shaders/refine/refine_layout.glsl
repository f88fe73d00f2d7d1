// The tables of the cluster, face and ordering stages. This file is both GLSL and C++. Arrays of two are by phase.

// A place in a store's pages is a page above a cluster.
const uint kPageShift = 24u;

// std430. See joined_layout.glsl.
struct JoinedDraw {
    uint commandCount;
    Command commands[2];
};

// std430. The faces of one pass that are drawn one by one: the early phase's, then the late one's.
struct FaceList {
    uint wanted;  // Places asked for so far, which may be more than there are.
    uint early;
    JoinedDraw draws[2];
};

// std430. The spans of one pass in one page.
struct PageWork {
    Counter jobs[2];
    Counter unfinished[2];  // The spans up to the last one that the face stage leaves to the store's last step.
    JoinedDraw draws[2];  // Of those spans, or of all in a sorted pass.
    uint batch;
    uint passIndex;
    uint role;
    uint listRoom;  // Of its pass.
    // For a store that writes commands instead of joined draws: those of listed faces, and those of whole spans.
    uint listCommands[2];
    uint wholeCommands[2];
    uint facesListed;  // By its late face stage.
};

// PageWork.role
const uint kRefined = 0u;
const uint kRefinedAndClosesList = 1u;  // One of each refined pass has this.
const uint kSorted = 2u;

// A job is a cluster for the face stage to look at: the cluster below its face count, then the index of its span.
const uint kJobCountShift = 24u;

// See face_history.glsl.
const uint kClustersPerHistoryRun = 32u;
const uint kWordsPerHistoryRun = 17u;
