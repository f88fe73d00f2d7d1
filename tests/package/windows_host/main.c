/* It is linked against the DLL, and never run. */
#include <terracull/terracull.h>

int main(void) {
    TcCullerDesc desc;
    return (int)tcCullerDescInit(&desc, sizeof desc);
}
