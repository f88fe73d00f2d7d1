// A host with no GL. It also catches the library's exception by type, which a shared build must export.
#include <terracull/mesh.hpp>

int main() {
    const terracull::Material materials[] = {{}, {.form = terracull::Material::Form::Cube}};
    terracull::SectionCells blocks;
    blocks.at(3, 4, 5) = 1;
    if (terracull::meshSection(blocks, {.materials = materials}).quadCount() != 6) return 1;
    try {
        terracull::meshSection(blocks, {});
    } catch (const terracull::Error& error) {
        return error.code() == terracull::ErrorCode::InvalidArgument ? 0 : 2;
    }
    return 3;
}
