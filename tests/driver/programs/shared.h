#include <setjmp.h>

void spend(int seconds);
void escape(jmp_buf to);
int from_other(void);
