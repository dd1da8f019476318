_Static_assert(sizeof(long) >= 4, "a long has 32 bits");
typedef long own_long;
__asm__("");
