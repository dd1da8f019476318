/* In C89, inline, restrict, asm and typeof are plain names. */
/* flags: -std=c89 */
#include <stdio.h>
#include <string.h>
int typeof = 4;
static __inline__ int add(int *__restrict restrict, int inline) { return *restrict + inline; }
int main(void)
{
    int asm = 3;
    printf("%d %s\n", add(&asm, typeof), "what??!");
    return 0;
}
