/* It is linked against the DLL, through pkg-config alone. */
#include <terracull/terracull.h>

int main(void) {
    TcCullerDesc desc;
    return (int)tcCullerDescInit(&desc, sizeof desc);
}
