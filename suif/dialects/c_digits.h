/* Digits, whatever the locale. */
#ifndef SUIF_C_DIGITS_H
#define SUIF_C_DIGITS_H

/* The value of a hexadecimal digit, or 16. */
static inline unsigned suif_c_digit_value(char c)
{
    if (c >= '0' && c <= '9')
        return (unsigned)(c - '0');
    c |= 0x20;
    return c >= 'a' && c <= 'f' ? (unsigned)(c - 'a' + 10) : 16;
}

#endif
