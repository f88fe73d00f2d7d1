#include "terrain/quad_tables.hpp"

#include "common/fail.hpp"
#include "gl/error_watch.hpp"
#include "terrain/layouts.hpp"

#include <cstring>

namespace terracull::detail {
namespace {

constexpr std::size_t kElementBytes = sizeof(QuadTables::Element);
constexpr std::size_t kLeastHeapElements = 1024;
constexpr std::uint32_t kSidesPerElement = kElementBytes / sizeof(std::uint32_t);
constexpr std::uint32_t kLeastSideSlots = 256;
constexpr std::size_t kFreePartOfHeap = 32;
constexpr std::size_t kMostWaitingElements = (std::size_t{8} << 20) / kElementBytes;

/// Pads with zeros to a whole element.
template <typename T>
void appendElements(std::vector<QuadTables::Element>& elements, std::span<const T> items) {
    const std::size_t first = elements.size();
    elements.resize(first + roundUp(items.size_bytes(), kElementBytes) / kElementBytes, QuadTables::Element(0));
    std::memcpy(&elements[first].x, items.data(), items.size_bytes());
}

}  // namespace

QuadTables::QuadTables(const Device& gl, Uploader& uploader, FacePages& pages, std::span<const Element> shapes)
    : gl_(gl), uploader_(uploader), pages_(pages), buffer_(gl, "terracull quad tables") {
    shapesEnd_ = sidesStart_ = heapStart_ = layout::tcFirstShape + static_cast<std::uint32_t>(shapes.size());
    std::vector<Element> contents{headFor(sidesStart_, heapStart_)};
    contents.insert(contents.end(), shapes.begin(), shapes.end());
    buffer_ = Buffer(gl, "terracull quad tables", contents.size() * kElementBytes, contents.data());
}

QuadTables::Element QuadTables::headFor(std::uint32_t sidesStart, std::uint32_t heapStart) const {
    return {heapStart, directoryRange_.offset, directoryRange_.size, sidesStart};
}

void QuadTables::uploadNow(const Buffer& target, std::size_t element, std::span<const Element> contents) const {
    const ErrorWatch errors(gl_);
    uploader_.begin();
    uploader_.add(target, element * kElementBytes, std::as_bytes(contents));
    uploader_.send();
    errors.check("uploading tables");
}

std::size_t QuadTables::allowedElements() const {
    return lentElements_ + (pages_.desc().budgetBytes - pages_.memory().reservedBytes) / kElementBytes;
}

void QuadTables::borrowBudget() noexcept {
    lentElements_ = std::min<std::size_t>(heap_.capacity(), allowedElements());
    pages_.lendBudget(lentElements_ * kElementBytes);
}

Buffer QuadTables::bufferWithShapes(std::uint32_t heapStart, std::uint32_t heapElements) const {
    const std::size_t bytes = (std::size_t{heapStart} + heapElements) * kElementBytes;
    if (bytes > gl_.driver.maxStorageBlockBytes) {
        fail(ErrorCode::LimitExceeded, "shapes, shades and words would need ", bytes, " bytes; a storage block holds ",
             gl_.driver.maxStorageBlockBytes);
    }
    return buffer_.resized(bytes, Buffer::Contents::Kept, shapesEnd_ * kElementBytes);
}

void QuadTables::resize(std::uint32_t sidesStart, std::uint32_t heapStart, std::uint32_t heapElements) {
    const ErrorWatch errors(gl_);
    Buffer other = bufferWithShapes(heapStart, heapElements);
    buffer_.copyTo(other.name(), heapStart_ * kElementBytes, heapStart * kElementBytes, heap_.end() * kElementBytes);
    buffer_.copyTo(other.name(), sidesStart_ * kElementBytes, sidesStart * kElementBytes,
                   std::min(heapStart_ - sidesStart_, heapStart - sidesStart) * kElementBytes);
    const Element head = headFor(sidesStart, heapStart);
    uploadNow(other, 0, {&head, 1});
    errors.check("moving tables");
    heap_.resize(heapElements);
    buffer_ = std::move(other);
    sidesStart_ = sidesStart;
    heapStart_ = heapStart;
    borrowBudget();
}

void QuadTables::addShapes(std::span<const Element> shapes) {
    const auto end = static_cast<std::uint32_t>(shapesEnd_ + shapes.size());
    if (end > sidesStart_) resize(2 * end, 2 * end + heapStart_ - sidesStart_, heap_.capacity());
    uploadNow(buffer_, shapesEnd_, shapes);
    shapesEnd_ = end;
}

void QuadTables::beginEdit() noexcept {
    usedBeforeEdit_ = heap_.used();
    leavingElements_ = 0;
}

RangeAllocator::Range QuadTables::take(std::size_t elements) {
    const std::size_t most = gl_.driver.maxStorageBlockBytes / kElementBytes;
    const auto size = static_cast<std::uint32_t>(std::min(elements, most));
    if (const auto range = heap_.allocate(size)) return *range;

    const std::size_t allowed = allowedElements();
    const std::size_t held = std::size_t{heap_.used()} + size - leavingElements_;
    // With less to spare, every edit would copy the whole heap.
    if (held > std::max(allowed - allowed / kFreePartOfHeap, usedBeforeEdit_)) {
        pages_.isPressed = true;
        fail(ErrorCode::BudgetExceeded, "shades and words would take ", held * kElementBytes,
             " bytes; the pages leave ", allowed * kElementBytes,
             " of the budget, and give back what they can spare within a few frames");
    }
    const std::size_t least = std::size_t{heap_.end()} + size;
    std::size_t wanted = std::max(least + least / 4, kLeastHeapElements);
    const std::size_t budget = pages_.desc().budgetBytes / kElementBytes + lentElements_;
    if (allowed - lentElements_ < budget / 2) {
        // The pages may take all the rest in one step, so it takes now the share that it will come to.
        const auto own = static_cast<double>(held);
        const double ofPages = static_cast<double>(pages_.memory().liveBytes) / kElementBytes;
        wanted = std::max(wanted, static_cast<std::size_t>(static_cast<double>(budget) * own / (own + ofPages)));
    }
    wanted = std::min(wanted, allowed);
    resize(sidesStart_, heapStart_, static_cast<std::uint32_t>(std::max(least, std::min(wanted, most - heapStart_))));
    return heap_.allocate(size).value();
}

QuadTables::Handle QuadTables::add(std::vector<Element> contents, std::size_t mark) {
    if (waitingElements_ > kMostWaitingElements) {
        const ErrorWatch errors(gl_);
        uploader_.begin();
        send(uploader_);
        uploader_.send();
        errors.check("uploading tables");
        forgetChanges();
    }
    std::list<Block> fresh(1);
    const auto block = fresh.begin();
    *block = {take(contents.size()), static_cast<std::uint32_t>(mark), std::move(contents)};
    waitingElements_ += block->waiting.size();
    waiting_.splice(waiting_.end(), fresh);
    return {&*block, [this, block](const Block* /*same*/) {
                heap_.free(block->range);
                waitingElements_ -= block->waiting.size();
                (block->waiting.empty() ? sent_ : waiting_).erase(block);
            }};
}

QuadTables::Handle QuadTables::addShades(const SectionMesh::LayerMesh& layer) {
    if (layer.shades.empty()) return nullptr;
    std::vector<Element> contents;
    appendElements(contents, std::span(layer.cornerShades));
    const std::size_t corners = contents.size();
    appendElements(contents, std::span(layer.shades));
    return add(std::move(contents), corners);
}

QuadTables::Handle QuadTables::addWords(std::span<const std::uint32_t> words) {
    if (words.empty()) return nullptr;
    std::vector<Element> contents;
    appendElements(contents, words);
    return add(std::move(contents), words.size());
}

void QuadTables::takeDirectory(const RangeAllocator::Range& range) noexcept {
    directoryRange_ = range;
    for (std::uint32_t slot = 0; slot < range.size; ++slot) directory_.edit(slot);
}

void QuadTables::reach(std::uint32_t slots) {
    if (slots <= directoryRange_.size || (waiting_.empty() && sent_.empty())) return;
    const std::uint32_t size = slots + slots / 4;
    directory_.reach(size - 1);
    leavingElements_ += directoryRange_.size;
    const RangeAllocator::Range range = take(size);
    if (directoryRange_.size != 0) heap_.free(directoryRange_);
    takeDirectory(range);
}

std::uint32_t QuadTables::sideSlots() const {
    return (heapStart_ - sidesStart_) * kSidesPerElement;
}

void QuadTables::resizeSides(std::uint32_t slots) {
    const std::uint32_t elements = std::max(slots + slots / 4, kLeastSideSlots) / kSidesPerElement;
    sides_.reach(elements * kSidesPerElement - 1);
    resize(sidesStart_, sidesStart_ + elements, heap_.capacity());
}

void QuadTables::reachSides(std::uint32_t slots) {
    if (slots > sideSlots()) resizeSides(slots);
}

void QuadTables::describe(std::uint32_t slot, const Handle& shades, const Handle& words) noexcept {
    if (slot >= directoryRange_.size) return;
    directory_.edit(slot) = {shades ? shades->range.offset : 0, shades ? shades->range.offset + shades->mark : 0,
                             words ? words->range.offset : 0, words ? words->mark : 0};
}

void QuadTables::repack(std::uint32_t slots) {
    std::vector<Block*> blocks;
    for (std::list<Block>* list : {&waiting_, &sent_}) {
        for (Block& block : *list) blocks.push_back(&block);
    }
    std::ranges::sort(blocks, {}, [](const Block* block) { return block->range.offset; });
    const std::uint32_t directorySlots = blocks.empty() ? 0 : std::min(slots, directoryRange_.size);
    const std::uint32_t used = heap_.used() - directoryRange_.size + directorySlots;
    RangeAllocator packed(static_cast<std::uint32_t>(
        std::max<std::size_t>(std::min<std::size_t>(used + used / 4, allowedElements()), used)));
    std::vector<RangeAllocator::Range> ranges;
    ranges.reserve(blocks.size());
    for (const Block* block : blocks) ranges.push_back(packed.allocate(block->range.size).value());
    const auto directory = directorySlots != 0 ? packed.allocate(directorySlots).value() : RangeAllocator::Range{};

    const ErrorWatch errors(gl_);
    Buffer other = bufferWithShapes(heapStart_, packed.capacity());
    // Neighbours share a copy.
    for (std::size_t first = 0, last = 0; first < blocks.size(); first = ++last) {
        const std::uint32_t shift = blocks[first]->range.offset - ranges[first].offset;
        while (last + 1 < blocks.size() && blocks[last + 1]->range.offset - ranges[last + 1].offset == shift) ++last;
        const std::size_t to = std::size_t{heapStart_} + ranges[first].offset;
        buffer_.copyTo(other.name(), (to + shift) * kElementBytes, to * kElementBytes,
                       (ranges[last].offset + ranges[last].size - ranges[first].offset) * kElementBytes);
    }
    buffer_.copyTo(other.name(), sidesStart_ * kElementBytes, sidesStart_ * kElementBytes,
                   (heapStart_ - sidesStart_) * kElementBytes);
    const Element head(heapStart_, directory.offset, directory.size, sidesStart_);
    uploadNow(other, 0, {&head, 1});
    errors.check("moving tables");

    for (std::size_t i = 0; i < blocks.size(); ++i) blocks[i]->range = ranges[i];
    heap_ = std::move(packed);
    buffer_ = std::move(other);
    borrowBudget();
    for (std::uint32_t slot = 0; slot < directoryRange_.size; ++slot) directory_.edit(slot) = Element(0);
    takeDirectory(directory);
}

bool QuadTables::endEdit(std::uint32_t slots) noexcept {
    const bool unused = waiting_.empty() && sent_.empty();
    const bool sparse = heap_.capacity() > 2 * std::size_t{heap_.used()} + kLeastHeapElements;
    try {
        if (sideSlots() > 2 * slots + kLeastSideSlots) resizeSides(slots);
        if (unused ? heap_.capacity() == 0 : !sparse && heap_.capacity() <= lentElements_) return false;
        repack(slots);
        return true;
    } catch (...) {
        // Too large is still correct.
        return false;
    }
}

void QuadTables::send(Uploader& uploader) {
    head_ = headFor(sidesStart_, heapStart_);
    uploader.add(buffer_, 0, std::as_bytes(std::span(&head_, 1)));
    for (const Block& block : waiting_) {
        uploader.add(buffer_, (std::size_t{heapStart_} + block.range.offset) * kElementBytes,
                     std::as_bytes(std::span(block.waiting)));
    }
    sides_.send(uploader, sideSlots(), buffer_, sidesStart_ * kElementBytes);
    directory_.send(uploader, directoryRange_.size, buffer_,
                    (std::size_t{heapStart_} + directoryRange_.offset) * kElementBytes);
}

void QuadTables::forgetChanges() noexcept {
    for (Block& block : waiting_) block.waiting = std::vector<Element>();
    sent_.splice(sent_.end(), waiting_);
    waitingElements_ = 0;
    sides_.forgetChanges();
    directory_.forgetChanges();
}

MemoryStats QuadTables::memory() const {
    return {(std::size_t{shapesEnd_} + heap_.used()) * kElementBytes, buffer_.bytes()};
}

}  // namespace terracull::detail
