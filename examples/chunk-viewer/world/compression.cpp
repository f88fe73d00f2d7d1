#include "world/compression.hpp"

#include <libdeflate.h>
#include <lz4.h>
#include <xxhash.h>

#include <algorithm>
#include <memory>
#include <string>

namespace viewer {
namespace {

[[noreturn]] void failTooLarge() {
    throw WorldError("it inflates past the limit of " + std::to_string(kMaxChunkBytes >> 20) + " MiB");
}

Bytes inflateDeflate(decltype(libdeflate_zlib_decompress_ex)& inflate, Bytes stored,
                     std::vector<std::uint8_t>& buffer) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!decompressor) throw std::bad_alloc();
    // The format does not record the inflated size. Nearly every chunk fits the first guess.
    for (std::size_t guess = std::size_t{256} << 10; guess <= kMaxChunkBytes; guess *= 8) {
        buffer.resize(guess);
        std::size_t consumed = 0;
        std::size_t size = 0;
        const libdeflate_result result =
            inflate(decompressor.get(), stored.data(), stored.size(), buffer.data(), buffer.size(), &consumed, &size);
        if (result == LIBDEFLATE_SUCCESS) return {buffer.data(), size};
        if (result != LIBDEFLATE_INSUFFICIENT_SPACE) throw WorldError("its compressed data is corrupt or cut short");
    }
    failTooLarge();
}

/// The framing of lz4-java's LZ4BlockOutputStream, which is not the LZ4 frame format.
Bytes inflateLz4(Bytes stored, std::vector<std::uint8_t>& buffer) {
    constexpr std::string_view kMagic = "LZ4Block";
    constexpr std::size_t kHeaderBytes = 21;
    constexpr int kRaw = 0x10;
    constexpr int kCompressed = 0x20;
    constexpr std::uint32_t kChecksumSeed = 0x9747B28C;
    constexpr std::uint32_t kChecksumMask = 0x0FFFFFFF;

    buffer.clear();
    ByteReader reader(stored);
    while (reader.rest().size() >= kHeaderBytes) {
        if (asText(reader.take(kMagic.size())) != kMagic) throw WorldError("an LZ4 block has no LZ4Block header");
        const int method = reader.byte() & 0xF0;
        const std::uint32_t storedSize = reader.little32();
        const std::uint32_t size = reader.little32();
        const std::uint32_t checksum = reader.little32();
        if (size == 0) break;
        if (size > kMaxChunkBytes - buffer.size()) failTooLarge();
        const Bytes block = reader.take(storedSize);
        // LZ4 cannot shrink data more than 255 times, so a false size is refused before it is allocated.
        if (size / 256 > storedSize) throw WorldError("an LZ4 block is corrupt");
        buffer.resize(buffer.size() + size);
        std::uint8_t* out = buffer.data() + buffer.size() - size;
        if (method == kRaw && storedSize == size) {
            std::copy(block.begin(), block.end(), out);
        } else if (method != kCompressed ||
                   LZ4_decompress_safe(asText(block).data(), reinterpret_cast<char*>(out), static_cast<int>(storedSize),
                                       static_cast<int>(size)) != static_cast<int>(size)) {
            throw WorldError("an LZ4 block is corrupt");
        }
        if (((XXH32(out, size, kChecksumSeed) ^ checksum) & kChecksumMask) != 0) {
            throw WorldError("an LZ4 block fails its checksum");
        }
    }
    return buffer;
}

}  // namespace

Bytes inflateChunk(int scheme, Bytes stored, std::vector<std::uint8_t>& buffer) {
    switch (scheme) {
        case 1: return inflateDeflate(libdeflate_gzip_decompress_ex, stored, buffer);
        case kZlibScheme: return inflateDeflate(libdeflate_zlib_decompress_ex, stored, buffer);
        case 3: return stored;
        case 4: return inflateLz4(stored, buffer);
        default: throw WorldError("unknown compression " + std::to_string(scheme));
    }
}

}  // namespace viewer
