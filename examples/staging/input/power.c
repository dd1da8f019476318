/* Powers by repeated squaring. */
unsigned long power(unsigned long base, int exp)
{
    unsigned long result = 1;
    while (exp > 0) {
        if (exp % 2 == 1)
            result *= base;
        base *= base;
        exp /= 2;
    }
    return result;
}
