#include "gl/uploader.hpp"

#include "common/undo.hpp"

#include <algorithm>
#include <array>

namespace terracull::detail {
namespace {

// A dispatch and its barriers cost about as much as this many copies.
constexpr std::size_t kMostCopiesToABuffer = 12;
constexpr std::size_t kMostJoinedBytes = std::size_t{1} << 20;
constexpr std::size_t kMostScratchBytes = std::size_t{32} << 20;
constexpr std::size_t kUintBytes = sizeof(std::uint32_t);
// As in scatter.comp, where a stretch is where it goes, where it is in the source, and its length, all in words.
using Stretch = std::array<std::uint32_t, 3>;
constexpr std::size_t kWordsPerStretch = 256;
constexpr std::size_t kStretchesPerWorkGroup = 8;

void append(std::vector<std::byte>& vector, std::span<const std::byte> bytes) {
    vector.insert(vector.end(), bytes.begin(), bytes.end());
}

}  // namespace

void Uploader::add(const Buffer& target, std::size_t offsetBytes, std::span<const std::byte> bytes) {
    if (!bytes.empty()) pieces_.push_back({&target, offsetBytes, bytes});
}

bool Uploader::isWorthScattering(std::span<const Piece> pieces) const {
    std::size_t runs = 0;
    std::size_t end = SIZE_MAX;
    for (const Piece& piece : pieces) {
        if ((piece.offsetBytes | piece.bytes.size()) % kUintBytes != 0) return false;
        runs += piece.offsetBytes != end ? 1 : 0;
        end = piece.offsetBytes + piece.bytes.size();
    }
    return runs > kMostCopiesToABuffer && pieces[0].target->bytes() <= gl_.driver.maxStorageBlockBytes;
}

void Uploader::copy(std::span<const Piece> pieces) {
    while (!pieces.empty()) {
        std::size_t count = 1;
        std::size_t bytes = pieces[0].bytes.size();
        for (; count < pieces.size() && pieces[count].offsetBytes == pieces[0].offsetBytes + bytes &&
               bytes + pieces[count].bytes.size() <= kMostJoinedBytes;
             ++count) {
            bytes += pieces[count].bytes.size();
        }
        joined_.clear();
        for (std::size_t i = 0; count > 1 && i < count; ++i) append(joined_, pieces[i].bytes);
        ring_.upload(pieces[0].target->name(), pieces[0].offsetBytes, count > 1 ? joined_ : pieces[0].bytes);
        pieces = pieces.subspan(count);
    }
}

bool Uploader::scatter(Compute& compute, std::span<const Piece> pieces) {
    std::size_t stretches = 0;
    std::size_t bytes = 0;
    for (const Piece& piece : pieces) {
        stretches += roundUp(piece.bytes.size() / kUintBytes, kWordsPerStretch) / kWordsPerStretch;
        bytes += piece.bytes.size();
    }
    bytes += stretches * sizeof(Stretch);
    const std::size_t end = scratchUsed_ + roundUp(bytes, BufferRange::kAlignment);
    if (end > std::min(kMostScratchBytes, gl_.driver.maxStorageBlockBytes)) return false;
    mostScratch_.note(end);
    try {
        // What has been dispatched keeps the old buffer.
        if (end > scratch_.bytes()) scratch_.fit(end);
    } catch (const Error&) {
        return false;
    }

    joined_.clear();
    std::size_t from = stretches * sizeof(Stretch) / kUintBytes;
    for (const Piece& piece : pieces) {
        const std::size_t words = piece.bytes.size() / kUintBytes;
        for (std::size_t done = 0; done < words; done += kWordsPerStretch) {
            const Stretch stretch{static_cast<std::uint32_t>(piece.offsetBytes / kUintBytes + done),
                                  static_cast<std::uint32_t>(from + done),
                                  static_cast<std::uint32_t>(std::min(words - done, kWordsPerStretch))};
            append(joined_, std::as_bytes(std::span(stretch)));
        }
        from += words;
    }
    for (const Piece& piece : pieces) append(joined_, piece.bytes);
    ring_.upload(scratch_.name(), scratchUsed_, joined_);

    compute.use(scatter_, {{"Source", {scratch_, scratchUsed_, bytes}}, {"Target", *pieces[0].target}},
                {{"stretchCount", stretches}});
    compute.dispatch(roundUp(stretches, kStretchesPerWorkGroup) / kStretchesPerWorkGroup);
    scratchUsed_ = end;
    return true;
}

void Uploader::send(const ComputeDefaults* defaults) {
    std::ranges::sort(pieces_, {},
                      [](const Piece& piece) { return std::pair(piece.target->name(), piece.offsetBytes); });
    std::optional<Compute> compute;
    const Undo finish([&] {
        if (compute) compute->finish();
    });
    scratchUsed_ = 0;
    for (std::span<const Piece> left = pieces_; !left.empty();) {
        const auto isOfAnother = [&](const Piece& piece) { return piece.target != left[0].target; };
        const std::span<const Piece> pieces(left.begin(), std::ranges::find_if(left, isOfAnother));
        const bool scatters = defaults != nullptr && isWorthScattering(pieces);
        if (scatters && !compute) compute.emplace(gl_, *defaults, "terracull uploads").barrierAfterDraws();
        if (!scatters || !scatter(*compute, pieces)) copy(pieces);
        left = left.subspan(pieces.size());
    }
}

void Uploader::endFrame() {
    if (!mostScratch_.endFrame()) return;
    const std::size_t bytes = mostScratch_.get();
    if (bytes <= scratch_.bytes()) scratch_.fit(bytes);
    if (bytes != 0) return;
    pieces_ = decltype(pieces_)();
    joined_ = decltype(joined_)();
}

}  // namespace terracull::detail
