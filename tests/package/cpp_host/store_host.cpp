// It links the mesh_store component alone.
#include <terracull/mesh_store.hpp>

#include <headless_context.h>

int main() {
    HeadlessContext* context = headlessCreate(16, 16, 0);
    if (!context) return 1;
    bool stored = false;
    {
        using namespace terracull;
        const glm::vec3 quad[] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
        const Mesh meshes[] = {{.vertices = std::as_bytes(std::span(quad))}};
        MeshStore store({.culler = {.loadGl = headlessGetProcAddress}, .format = {.strideBytes = sizeof quad[0]}});
        store.set({.key = 1, .meshes = meshes});
        stored = store.stats().gridFaces == 1;
    }
    headlessDestroy(context);
    return stored ? 0 : 1;
}
