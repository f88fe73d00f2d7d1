#include "cull/report_ring.hpp"

#include "cull/core.hpp"

#include <cstring>

namespace terracull::detail {
namespace {

constexpr std::size_t kWordBytes = sizeof(std::uint32_t);

const PassData* requestsPass(const ViewState& view) {
    const auto passes = view.core.passes.all();
    const auto found = std::ranges::find(passes, PassRole::Requests, &PassData::role);
    return found == passes.end() ? nullptr : *found;
}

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

std::size_t ReportRing::Place::requestsOffset() const {
    return seenOffset() + seen * kWordBytes;
}

std::size_t ReportRing::Place::bytes() const {
    return requestsOffset() + requests * sizeof(layout::Command);
}

void ReportRing::collect(const Device& gl) {
    for (Place& place : places_) {
        if (!place.inFlight || !gl.hasSignalled(place.inFlight.name())) continue;
        place.inFlight = {};
        if (newest_ == nullptr || place.frame > newest_->frame) newest_ = &place;
    }
}

void ReportRing::prepare(const ViewState& view) {
    collect(view.core.gl);
    prepared_ = nullptr;
    const auto free = std::ranges::find_if(places_, [&](const Place& p) { return !p.inFlight && &p != newest_; });
    if (free == places_.end()) return;

    const PassData* requests = requestsPass(view);
    free->frame = view.frame;
    free->epoch = view.frameEpoch;
    free->boxes = view.boxes.size();
    free->seen = view.settings.maxSeenSections;
    free->requests = requests != nullptr ? layout::kMaxRequests : 0;
    // All places grow together, so that a frame in which the GPU falls behind allocates nothing.
    try {
        for (Place& place : places_) {
            const bool fits = place.storage && place.storage->buffer.bytes() >= free->bytes();
            if (fits || place.inFlight || &place == newest_) continue;
            place.storage =
                MappedBuffer(view.core.gl, "terracull report", std::bit_ceil(free->bytes()), GL_MAP_READ_BIT);
        }
        prepared_ = &*free;
    } catch (const Error& error) {
        view.core.log(LogLevel::Warning, error.what());
    }
}

void ReportRing::publish(const ViewState& view) {
    if (prepared_ == nullptr || !prepared_->storage) return;
    Place& place = *prepared_;
    const GLuint target = place.storage->buffer.name();
    if (view.isBlank()) view.boxAnswers.clear(place.boxes * kWordBytes);
    view.control.copyTo(target, 0, 0, sizeof(layout::Tallies));
    view.boxAnswers.copyTo(target, 0, sizeof(layout::Tallies), place.boxes * kWordBytes);
    view.history.copyTo(target, 0, place.seenOffset(), place.seen * kWordBytes);
    if (const PassData* pass = requestsPass(view)) {
        const std::size_t count = std::min<std::size_t>(view.of(*pass).commandCount[kLate], place.requests);
        view.of(*pass).commands[kLate].copyTo(target, 0, place.requestsOffset(), count * sizeof(layout::Command));
    }
    place.inFlight = insertFence(view.core.gl);
}

void ReportRing::poll(const ViewState& view) {
    collect(view.core.gl);
    if (newest_ != nullptr && newest_->frame != report_.frame && newest_->storage)
        read(view, *newest_, newest_->storage->data);
}

void ReportRing::read(const ViewState& view, const Place& place, const std::byte* data) {
    const auto tallies = load<layout::Tallies>(data, 0);
    const SectionTable& sections = view.core.sections;
    report_.frame = place.frame;
    report_.passes = {};
    for (const PassData* pass : view.core.passes.all()) {
        const layout::PassTally& tally = tallies.passes[indexOf(pass->index())];
        PassStats& stats = report_.passes[indexOf(pass->index())];
        for (const std::size_t phase : {kEarly, kLate}) {
            stats.groups[phase] = tally.groups[phase].count;
            stats.sections[phase] = tally.sections[phase];
            stats.clusters[phase] = tally.clusters[phase];
            stats.primitives[phase] = tally.elements[phase] / pass->desc().indicesPerPrimitive;
        }
    }

    report_.boxesVisible.resize(place.boxes);
    for (std::size_t i = 0; i < place.boxes; ++i) {
        report_.boxesVisible[i] = load<std::uint32_t>(data, sizeof tallies + i * kWordBytes);
    }

    report_.sectionsSeen.clear();
    report_.sectionsSeen.reserve(place.seen);
    for (std::size_t i = 0; i < std::min<std::size_t>(tallies.seen, place.seen); ++i) {
        const Slot* slot =
            sections.survivorOf(load<std::uint32_t>(data, place.seenOffset() + i * kWordBytes), place.epoch);
        if (slot != nullptr) report_.sectionsSeen.push_back({slot->pass, slot->key});
    }

    requests_.clear();
    requests_.reserve(place.requests);
    const PassData* pass = requestsPass(view);
    const std::size_t count = pass != nullptr ? tallies.passes[indexOf(pass->index())].sections[kLate] : 0;
    for (std::size_t i = 0; i < std::min(count, place.requests); ++i) {
        const auto item = load<std::uint32_t>(data, place.requestsOffset() + i * sizeof(layout::Command));
        if (const Slot* slot = sections.survivorOf(item >> layout::kOutputBaseShift, place.epoch))
            requests_.push_back(slot->key);
    }
}

std::size_t ReportRing::bytes() const {
    std::size_t total = 0;
    for (const Place& place : places_) total += place.storage ? place.storage->buffer.bytes() : 0;
    return total;
}

}  // namespace terracull::detail
