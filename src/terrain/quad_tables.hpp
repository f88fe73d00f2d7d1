// The one buffer in which a vertex shader finds all but its quad and its section: the shapes, sections' sides, and a
// heap of shades and sections' words, with a directory of those by slot. shaders/terrain/terrain_layout.glsl has the
// layout.
#pragma once

#include "cull/mirrored_buffer.hpp"
#include "cull/store.hpp"
#include "refine/face_pages.hpp"

#include <terracull/mesh.hpp>

#include <glm/vec4.hpp>

#include <list>
#include <memory>

namespace terracull::detail {

class QuadTables final : public Uploads {
public:
    using Element = glm::uvec4;

    /// A range of the heap.
    struct Block {
        RangeAllocator::Range range;
        std::uint32_t mark = 0;        ///< Of shades, the element at which the corners' end. Of words, how many.
        std::vector<Element> waiting;  ///< Its contents, until they have been uploaded.
    };
    /// The last one frees the block. None may outlive the tables.
    using Handle = std::shared_ptr<const Block>;

    /// The heap takes its memory out of the budget of `pages`. Throws OutOfMemory.
    QuadTables(const Device& gl, Uploader& uploader, FacePages& pages, std::span<const Element> shapes);

    /// Throws LimitExceeded, OutOfMemory or GlFailed, and has then changed nothing that a shader reads.
    void addShapes(std::span<const Element> shapes);

    /// Until endEdit() the heap may pass the budget, by as much as it has been told that the edit will free.
    void beginEdit() noexcept;
    void expectToFree(const Handle& block) noexcept { leavingElements_ += block ? block->range.size : 0; }
    /// These three throw as addShapes() does, or BudgetExceeded.
    /// Null for a layer that has none.
    [[nodiscard]] Handle addShades(const SectionMesh::LayerMesh& layer);
    [[nodiscard]] Handle addWords(std::span<const std::uint32_t> words);
    /// Makes the directory hold so many slots, if there is any block.
    void reach(std::uint32_t slots);

    /// Makes room for the sides of so many slots, outside the budget. Throws as addShapes() does.
    void reachSides(std::uint32_t slots);
    /// There must be room for the slot.
    void setSides(std::uint32_t slot, std::uint32_t word) noexcept { sides_.edit(slot) = word; }

    /// Either may be null. The directory must hold the slot unless both are.
    void describe(std::uint32_t slot, const Handle& shades, const Handle& words) noexcept;
    /// Packs a heap that is mostly empty, or past the budget. If this returns true, blocks have moved, and every slot
    /// must be described again. No slot from `slots` on may be in use.
    bool endEdit(std::uint32_t slots) noexcept;

    [[nodiscard]] bool hasChanges() const override {
        return !waiting_.empty() || !directory_.changed().empty() || !sides_.changed().empty();
    }
    void send(Uploader& uploader) override;
    void forgetChanges() noexcept override;

    [[nodiscard]] const Buffer& buffer() const { return buffer_; }
    [[nodiscard]] MemoryStats memory() const;

private:
    [[nodiscard]] Handle add(std::vector<Element> contents, std::size_t mark);
    [[nodiscard]] RangeAllocator::Range take(std::size_t elements);
    /// The most that the heap may keep.
    [[nodiscard]] std::size_t allowedElements() const;
    void borrowBudget() noexcept;
    /// Keeps all contents, but for sides that no longer fit.
    void resize(std::uint32_t sidesStart, std::uint32_t heapStart, std::uint32_t heapElements);
    /// Gives the sides room for a quarter more slots than these.
    void resizeSides(std::uint32_t slots);
    [[nodiscard]] std::uint32_t sideSlots() const;
    [[nodiscard]] Buffer bufferWithShapes(std::uint32_t heapStart, std::uint32_t heapElements) const;
    void repack(std::uint32_t slots);
    void uploadNow(const Buffer& target, std::size_t element, std::span<const Element> contents) const;
    [[nodiscard]] Element headFor(std::uint32_t sidesStart, std::uint32_t heapStart) const;
    void takeDirectory(const RangeAllocator::Range& range) noexcept;

    const Device& gl_;
    Uploader& uploader_;
    FacePages& pages_;
    Buffer buffer_;
    std::uint32_t shapesEnd_ = 0;  // These three are in elements of the buffer.
    std::uint32_t sidesStart_ = 0;
    std::uint32_t heapStart_ = 0;
    RangeAllocator heap_;
    std::list<Block> waiting_;
    std::list<Block> sent_;
    std::size_t waitingElements_ = 0;
    std::size_t lentElements_ = 0;  // Of the budget.
    std::size_t usedBeforeEdit_ = 0;
    std::size_t leavingElements_ = 0;
    MirroredArray<std::uint32_t> sides_;
    MirroredArray<Element> directory_;
    RangeAllocator::Range directoryRange_;
    Element head_{0};  // As send() last made it.
};

}  // namespace terracull::detail
