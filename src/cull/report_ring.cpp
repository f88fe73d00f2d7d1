#include "cull/report_ring.hpp"

#include <cstring>

namespace terracull::detail {
namespace {

constexpr std::size_t kWordBytes = sizeof(std::uint32_t);

template <typename T>
T load(const std::byte* data, std::size_t offset) {
    T value;
    std::memcpy(&value, data + offset, sizeof value);
    return value;
}

}  // namespace

std::size_t ReportRing::Place::seenOffset() const {
    return sizeof(layout::Tallies) + boxes * kWordBytes;
}

std::size_t ReportRing::Place::spansOffset() const {
    return seenOffset() + seen * kWordBytes;
}

std::size_t ReportRing::Place::bytes() const {
    return spansOffset() + spans * sizeof(layout::Span);
}

void ReportRing::collect() {
    for (Place& place : places_) {
        if (!place.inFlight || !place.inFlight.hasSignalled()) continue;
        place.inFlight = {};
        if (newest_ == nullptr || place.frame > newest_->frame) newest_ = &place;
    }
}

// Twice what the last report had, and any section that has come since.
std::size_t ReportRing::spansToExpect(const PassState& pass) const {
    const std::size_t sections = pass.load().total().sections;
    const std::size_t spare = pass.traits().reportedSections;
    if (newest_ == nullptr || !newest_->storage) return std::max(sections, spare);
    const std::size_t kept =
        load<layout::Tallies>(newest_->storage->data, 0).passes[indexOf(pass.index())].sections[kLate];
    return std::max(std::min(spare + 2 * kept + sections - std::min(sections, newest_->mostSpans), sections), spare);
}

void ReportRing::prepare(const ViewFrame& frame, std::uint64_t frameNumber) {
    collect();
    prepared_ = nullptr;
    const auto free = std::ranges::find_if(places_, [&](const Place& p) { return !p.inFlight && &p != newest_; });
    if (free == places_.end()) return;

    free->frame = frameNumber;
    free->epoch = frame.tables.epoch();
    free->boxes = frame.boxes.size();
    free->seen = frame.camera.settings().maxSeenSections;
    free->spans = 0;
    for (const PassPlan* plan : frame.plan.passes()) {
        if (plan->writes != Writes::SpansToReport) continue;
        free->spans = spansToExpect(*plan->pass);
        free->mostSpans = plan->pass->load().total().sections;
        free->passOfSpans = plan->pass->index();
    }
    // All places grow together, so that a frame in which the GPU falls behind allocates nothing.
    mostBytes_.note(free->bytes());
    mostBytes_.endFrame();
    const std::size_t room = roundUp(mostBytes_.get() * 5 / 4, 4096);
    try {
        for (Place& place : places_) {
            const std::size_t has = place.storage ? place.storage->buffer.bytes() : 0;
            const bool fits = has >= free->bytes() && has <= 2 * room;
            if (fits || place.inFlight || &place == newest_) continue;
            place.storage = MappedBuffer(frame.gl, "terracull report", room, MappedBuffer::Access::Read);
        }
        prepared_ = &*free;
    } catch (const Error& error) {
        frame.gl.log(LogLevel::Warning, error.what());
    }
}

void ReportRing::publish(const ViewFrame& frame) {
    if (prepared_ == nullptr || !prepared_->storage) return;
    Place& place = *prepared_;
    const GlName target = place.storage->buffer.name();
    if (frame.camera.isBlank()) frame.boxes.answers().clear(place.boxes * kWordBytes);
    frame.buffers.counters.copyTo(target, 0, 0, sizeof(layout::Tallies));
    frame.boxes.answers().copyTo(target, 0, sizeof(layout::Tallies), place.boxes * kWordBytes);
    frame.buffers.seenSlots.copyTo(target, 0, place.seenOffset(), place.seen * kWordBytes);
    if (place.spans != 0 && frame.plan.of(place.passOfSpans).active[kLate]) {
        const BufferRange spans = frame.spans(place.passOfSpans, kLate, 0);
        frame.buffers.spans[kLate].copyTo(target, spans.offsetBytes, place.spansOffset(),
                                          std::min(spans.bytes, place.spans * sizeof(layout::Span)));
    }
    place.inFlight = Fence(frame.gl);
}

void ReportRing::withdraw() noexcept {
    if (prepared_ != nullptr) prepared_->inFlight = {};
}

void ReportRing::poll(const SectionTables& tables, const RenderPassIndex& passes) {
    collect();
    if (newest_ == nullptr || !newest_->storage) return;
    if (newest_->frame == report_.frame && readInEpoch_ == tables.epoch()) return;
    read(*newest_, newest_->storage->data, tables.records, passes);
    readInEpoch_ = tables.epoch();
}

std::optional<layout::Tallies> ReportRing::talliesAfter(std::uint64_t& frame) {
    collect();
    if (newest_ == nullptr || !newest_->storage || newest_->frame <= frame) return std::nullopt;
    frame = newest_->frame;
    return load<layout::Tallies>(newest_->storage->data, 0);
}

void ReportRing::read(const Place& place, const std::byte* data, const RecordTable& records,
                      const RenderPassIndex& passes) {
    // Each answer takes a word of the place.
    if (report_.boxesVisible.capacity() > mostBytes_.get()) report_.boxesVisible.shrink_to_fit();
    makeRoomFor(report_.boxesVisible, place.boxes);
    keepRoomFor(report_.sectionsSeen, place.seen);
    makeRoomFor(reportedKeys_, place.spans);

    const auto tallies = load<layout::Tallies>(data, 0);
    report_.frame = place.frame;
    report_.sectionsGuessed = tallies.guessedSections;
    report_.facesGuessed = tallies.guessedFaces;
    report_.passes = {};
    for (const PassState* pass : passes.all()) {
        if (pass->addedInEpoch() > place.epoch) continue;
        const layout::PassTally& tally = tallies.passes[indexOf(pass->index())];
        PassStats& stats = report_.passes[indexOf(pass->index())];
        for (const std::size_t phase : {kEarly, kLate}) {
            stats.groups[phase] = tally.groups[phase];
            stats.sections[phase] = tally.sections[phase];
            stats.clusters[phase] = tally.clusters[phase];
            stats.primitives[phase] = tally.elements[phase] / pass->desc().indicesPerPrimitive;
        }
    }

    report_.boxesVisible.resize(place.boxes);
    for (std::size_t i = 0; i < place.boxes; ++i) {
        report_.boxesVisible[i] = load<std::uint32_t>(data, sizeof tallies + i * kWordBytes);
    }

    // A section that has moved to another slot leaves this one behind for a while, even if it is then removed.
    const auto survivorOf = [&](std::uint32_t index) {
        const Slot* slot = records.survivorOf(index, place.epoch);
        return slot != nullptr && (!slot->leftBehind || passes.at(slot->pass).slotOf(slot->key)) ? slot : nullptr;
    };
    report_.sectionsSeen.clear();
    for (std::size_t i = 0; i < std::min<std::size_t>(tallies.seen, place.seen); ++i) {
        const auto index = load<std::uint32_t>(data, place.seenOffset() + i * kWordBytes);
        if (const Slot* slot = survivorOf(index)) {
            report_.sectionsSeen.push_back({slot->pass, slot->seenAs});
        }
    }

    reportedKeys_.clear();
    const std::size_t kept = tallies.passes[indexOf(place.passOfSpans)].sections[kLate];
    for (std::size_t i = 0; i < std::min(kept, place.spans); ++i) {
        const auto span = load<layout::Span>(data, place.spansOffset() + i * sizeof(layout::Span));
        if (const Slot* slot = survivorOf(span.slot)) reportedKeys_.push_back(slot->key);
    }
}

std::size_t ReportRing::bytes() const {
    std::size_t total = 0;
    for (const Place& place : places_) total += place.storage ? place.storage->buffer.bytes() : 0;
    return total;
}

}  // namespace terracull::detail
