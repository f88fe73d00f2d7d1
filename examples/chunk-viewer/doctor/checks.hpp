// What `doctor --full` runs, in order. A new strategy, path or setting needs a row here and nothing else.
#pragma once

#include <string_view>

namespace viewer {

struct Check {
    std::string_view name;
    std::string_view arguments;  ///< Whatever they leave out is filled in from the machine's speed.
};

/// It is timed first, since it tells how fast the machine is.
inline constexpr Check kSpeedCheck{"Radius 8", "--radius 8 --frames 8"};

/// Jumps are the hardest case for history, and the air path sees the most terrain.
inline constexpr Check kVerifyChecks[]{
    {"Ground path", "--path ground"},
    {"Air path", "--path air"},
    {"Cave path", "--path cave"},
    {"Teleport path", "--path teleport"},
    {"Play path", "--path play"},
    {"Standard depth", "--path air --depth standard"},
    {"MSAA 2", "--path ground --msaa 2"},
    {"MSAA 4", "--path ground --msaa 4"},
    // verify keeps 48 bytes for each sample.
    {"MSAA 8", "--path ground --msaa 8 --size 960x540"},
    {"MSAA 16", "--path ground --msaa 16 --size 640x360"},
    {"Deferred", "--path ground --render deferred"},
    {"Tiled", "--path air --render tiled"},
    {"Shadows", "--path ground --shadows"},
    {"Level of detail", "--path air --radius 128 --lod 4"},
    {"Plain meshes", "--path ground --shading plain"},
    {"Sections alone", "--path air --cull sections"},
    {"A host's buffers", "--path air --cull mesh-sections"},
    {"MeshStore", "--path ground --cull mesh-faces"},
    {"MeshStore, all at once",
     "--path teleport --cull mesh-faces --depth standard --msaa 4 --render tiled --shadows --compatibility "
     "--no-restore-state --no-indirect-count"},
    {"Parallel projection", "--path air --ortho 256"},
    {"Far from the origin", "--path teleport --offset=30000000,0,-30000000"},
    {"Compatibility context", "--path ground --compatibility"},
    {"State not restored", "--path ground --no-restore-state"},
    {"No indirect counts", "--path ground --no-indirect-count"},
    {"All at once",
     "--path teleport --depth standard --msaa 4 --render tiled --shadows --radius 64 --lod 4 --compatibility "
     "--no-restore-state --no-indirect-count"},
};

/// Each row's time and memory are foreseen from the rows before it, so the small radii come first.
inline constexpr Check kBenchChecks[]{
    {"Radius 16", "--radius 16"},
    {"Radius 32", "--radius 32"},
    {"Radius 32, mouse look", "--radius 32 --path play --cull cpu-graph,full"},
    {"Radius 32, state not restored", "--radius 32 --cull sections,full --no-restore-state"},
    {"Radius 32, the game's look", "--radius 32 --cull sections,full --shading textured"},
    {"Radius 32, a host's meshes", "--radius 32 --cull mesh-sections,mesh-faces"},
    {"Radius 64", "--radius 64"},
    {"Radius 64, from the air", "--radius 64 --path air --cull cpu-graph,full"},
    {"Radius 1,024 with level of detail", "--radius 1024 --lod 4 --path air --cull full"},
    {"Radius 128", "--radius 128"},
    {"Radius 128, from the air", "--radius 128 --path air --cull cpu-graph,full"},
    {"Radius 128, mouse look", "--radius 128 --path play --cull cpu-graph,full"},
};

/// How hard `verify` works.
struct Effort {
    double slowestFrameMs;  ///< Of `full` in kSpeedCheck, for a machine to start here.
    std::string_view size;
    int radiusChunks;
    int frames;
};

/// A run that falls behind its time moves down the list. Odd sizes exercise the edges of the depth pyramid.
/// Below a radius of 8, the air path may see no ground.
inline constexpr Effort kEfforts[]{
    {4.0, "1920x1080", 32, 60},
    {15.0, "1279x719", 16, 24},
    {200.0, "641x361", 8, 8},
    {1e9, "321x181", 8, 2},
};

}  // namespace viewer
