/* Each row is one stored block of deflate (RFC 1951), in a zlib stream (RFC 1950), in one chunk of a PNG (RFC 2083). */
#include "png_file.h"

#include <stdint.h>
#include <stdio.h>

enum { kAdlerModulus = 65521, kZlibHeaderBytes = 2, kBlockHeaderBytes = 5, kAdlerBytes = 4 };

typedef struct PngStream {
    FILE* file;
    uint32_t crc;      /* Of the chunk so far. */
    uint32_t adlerLow; /* Of the rows so far. */
    uint32_t adlerHigh;
} PngStream;

static void putBytes(PngStream* png, const void* bytes, size_t count) {
    fwrite(bytes, 1, count, png->file);
    for (size_t i = 0; i < count; ++i) {
        png->crc ^= ((const uint8_t*)bytes)[i];
        for (int bit = 0; bit < 8; ++bit) png->crc = (png->crc >> 1) ^ (png->crc & 1 ? 0xEDB88320U : 0);
    }
}

static void putWord(PngStream* png, uint32_t word) {
    const uint8_t bytes[] = {(uint8_t)(word >> 24), (uint8_t)(word >> 16), (uint8_t)(word >> 8), (uint8_t)word};
    putBytes(png, bytes, sizeof bytes);
}

static void putRowBytes(PngStream* png, const uint8_t* bytes, size_t count) {
    putBytes(png, bytes, count);
    for (size_t i = 0; i < count; ++i) {
        png->adlerLow = (png->adlerLow + bytes[i]) % kAdlerModulus;
        png->adlerHigh = (png->adlerHigh + png->adlerLow) % kAdlerModulus;
    }
}

static void beginChunk(PngStream* png, const char* type, uint32_t bytes) {
    putWord(png, bytes);
    png->crc = UINT32_MAX;
    putBytes(png, type, 4);
}

static void endChunk(PngStream* png) {
    putWord(png, ~png->crc);
}

int writePngFile(const char* path, int width, int height, const unsigned char* rgb) {
    PngStream png = {.file = fopen(path, "wb"), .adlerLow = 1};
    if (!png.file) return 0;
    putBytes(&png, "\x89PNG\r\n\x1A\n", 8);

    const uint8_t eightBitRgb[] = {8, 2, 0, 0, 0};
    beginChunk(&png, "IHDR", 8 + sizeof eightBitRgb);
    putWord(&png, (uint32_t)width);
    putWord(&png, (uint32_t)height);
    putBytes(&png, eightBitRgb, sizeof eightBitRgb);
    endChunk(&png);

    const uint8_t noFilter = 0;
    const uint32_t rowBytes = 3 * (uint32_t)width;
    const uint32_t length = sizeof noFilter + rowBytes;
    beginChunk(&png, "IDAT", kZlibHeaderBytes + (uint32_t)height * (kBlockHeaderBytes + length) + kAdlerBytes);
    putBytes(&png, "\x78\x01", kZlibHeaderBytes);
    for (int y = height - 1; y >= 0; --y) {
        const uint8_t isLast = y == 0;
        const uint8_t header[kBlockHeaderBytes] = {isLast, (uint8_t)length, (uint8_t)(length >> 8), (uint8_t)~length,
                                                   (uint8_t)(~length >> 8)};
        putBytes(&png, header, sizeof header);
        putRowBytes(&png, &noFilter, sizeof noFilter);
        putRowBytes(&png, rgb + (size_t)y * rowBytes, rowBytes);
    }
    putWord(&png, png.adlerHigh << 16 | png.adlerLow);
    endChunk(&png);

    beginChunk(&png, "IEND", 0);
    endChunk(&png);
    const int failed = ferror(png.file);
    return fclose(png.file) == 0 && !failed;
}
