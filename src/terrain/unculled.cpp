#include "terrain/unculled.hpp"

#include "packing/view_block.hpp"
#include "terrain/layouts.hpp"

namespace terracull::detail {
namespace {

struct Chosen {
    SectionPos pos;
    const SectionStore::StoredLayer* layer;
};

class Chooser {
public:
    Chooser(const SectionStore& sections, const layout::TcView& view, Layer layer)
        : sections_(sections), view_(view), layer_(static_cast<std::size_t>(layer)) {
        for (const auto& [key, section] : sections.all()) {
            if (isRoot(sectionPos(key))) visit(sectionPos(key), section);
        }
    }

    std::vector<Chosen> chosen;

private:
    [[nodiscard]] bool isRoot(SectionPos pos) const {
        while (pos.level < sections_.maxLevel()) {
            pos = pos.parent();
            if (sections_.find(pos) != nullptr) return false;
        }
        return true;
    }

    void visit(const SectionPos& pos, const SectionStore::Section& section) {
        bool descends =
            pos.level > 0 && layout::tcWantsFiner(view_.lodEye, view_.lodReachSquared, view_.lodLowestRefined,
                                                  pos.origin(), kSectionSize << pos.level, pos.level);
        for (int i = 0; descends && i < kSectionChildren; ++i) descends = sections_.find(pos.child(i)) != nullptr;
        if (descends) {
            for (int i = 0; i < kSectionChildren; ++i) visit(pos.child(i), *sections_.find(pos.child(i)));
        } else if (section.layers[layer_].quads != 0) {
            chosen.push_back({pos, &section.layers[layer_]});
        }
    }

    const SectionStore& sections_;
    const layout::TcView& view_;
    std::size_t layer_;
};

template <typename T>
Buffer upload(const Device& gl, const std::vector<T>& elements) {
    return {gl, "terracull unculled draw", elements.size() * sizeof(T), elements.data()};
}

void drawAll(const ViewFrame& view, const QuadDrawer::Scope& scope, const Buffer& quads,
             const std::vector<layout::Command>& commands) {
    if (commands.empty()) return;
    const Buffer buffer = upload(view.gl, commands);
    scope.draw(quads, view.tables.records.records(),
               {.buffer = buffer.name(), .maxCount = static_cast<std::uint32_t>(commands.size())});
}

layout::Command commandFor(const SectionStore::StoredLayer& layer, std::size_t firstQuad) {
    return {layer.quads * kIndicesPerQuad, 1, 0, static_cast<std::uint32_t>(firstQuad * kVerticesPerQuad), layer.slot};
}

void sortQuads(std::span<Quad> quads, const SectionPos& pos, const layout::TcView& view) {
    const glm::ivec3 origin = pos.origin();
    std::ranges::stable_sort(quads, {}, [&](const Quad& quad) {
        std::uint32_t rank = 0;
        for (const auto& [axis, shift] : {std::pair{1, 16}, {0, 8}, {2, 0}}) {
            const std::uint32_t at = layout::quarterCells(quad.geometry) >> shift & 0xFFU;
            const bool beforeEye = at < layout::eyeQuarterCell(view.eyeBlock[axis], origin[axis], pos.level);
            rank |= (beforeEye ? at : 0xFFU - at) << shift;
        }
        return rank;
    });
}

/// The GPU gathers them first, so that there is one wait however many sections and pages there are.
std::vector<Quad> readQuads(const Device& gl, const FacePages& pages, std::span<const Chosen> chosen) {
    std::size_t count = 0;
    for (const Chosen& section : chosen) count += section.layer->quads;
    std::vector<Quad> quads(count);
    const ErrorWatch errors(gl);
    const Buffer gathered(gl, "terracull unculled draw", count * sizeof(Quad));
    std::size_t at = 0;
    for (const auto& [pos, layer] : chosen) {
        pages.pages()[layer->place->page].faces().copyTo(gathered.name(), layer->place->firstFace() * sizeof(Quad),
                                                         at * sizeof(Quad), layer->quads * sizeof(Quad));
        at += layer->quads;
    }
    gathered.read(std::as_writable_bytes(std::span(quads)));
    errors.check("reading quads back");
    return quads;
}

void drawBackToFront(const SectionStore& sections, const QuadDrawer::Scope& scope, const ViewFrame& view,
                     std::vector<Chosen>& chosen) {
    if (chosen.empty()) return;
    const glm::ivec3 eye = eyeCell(view.camera.block(), glm::ivec3(kSectionSize));
    std::ranges::sort(chosen, {}, [&](const Chosen& section) {
        return std::pair(layout::backToFrontKey(section.pos.origin() / kSectionSize, eye), section.layer->slot);
    });
    std::vector<Quad> quads = readQuads(view.gl, sections.pages(), chosen);
    std::vector<layout::Command> commands;
    std::size_t at = 0;
    for (const auto& [pos, layer] : chosen) {
        commands.push_back(commandFor(*layer, at));
        sortQuads(std::span(quads).subspan(at, layer->quads), pos, view.camera.block());
        at += layer->quads;
    }
    drawAll(view, scope, upload(view.gl, quads), commands);
}

}  // namespace

void drawUnculled(const SectionStore& sections, const QuadDrawer::Scope& scope, const ViewFrame& view, Layer layer) {
    std::vector<Chosen> chosen = Chooser(sections, view.camera.block(), layer).chosen;
    if (layer == Layer::Translucent) {
        drawBackToFront(sections, scope, view, chosen);
        return;
    }
    const auto pages = sections.pages().pages();
    std::vector<std::vector<layout::Command>> byPage(pages.size());
    for (const Chosen& section : chosen) {
        byPage[section.layer->place->page].push_back(commandFor(*section.layer, section.layer->place->firstFace()));
    }
    for (std::size_t page = 0; page < pages.size(); ++page) drawAll(view, scope, pages[page].faces(), byPage[page]);
}

}  // namespace terracull::detail
