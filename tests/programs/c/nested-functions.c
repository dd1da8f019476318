// Nested functions see their parent's variables, and local labels belong to their block.
#include <stdio.h>
#define FIND(limit) ({ __label__ found; int i; for (i = 0;; i++) if (i * i > limit) goto found; found: i; })
int main(void)
{
    __label__ out;
    int total = 0;
    auto void later(int);
    void add(int n) { total += n; if (total > 20) goto out; later(n); }
    void later(int n) { printf("%s %d\n", __func__, n); }
    add(FIND(10));
    add(FIND(50));
    add(100);
    puts("not reached");
out:
    printf("%s %d\n", __func__, total);
    return 0;
}
