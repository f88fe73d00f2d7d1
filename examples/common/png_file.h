/* Saves a picture without compression, so that the numbered examples need no image library. */
#ifndef EXAMPLES_PNG_FILE_H
#define EXAMPLES_PNG_FILE_H

/* `rgb` has rows from the bottom up, as glReadPixels gives them, of at most 21,844 pixels. Returns 0 if it fails. */
int writePngFile(const char* path, int width, int height, const unsigned char* rgb);

#endif
