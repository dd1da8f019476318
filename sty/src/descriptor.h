/* System calls on descriptors that neither stop for a signal nor raise one. */
#ifndef STY_DESCRIPTOR_H
#define STY_DESCRIPTOR_H

#include <sty/ion.h>
#include <sys/types.h>

/* So that an endless stream does not take all memory. */
enum { STY_LARGEST_INPUT = INT32_MAX };

/* As write(2), but a closed pipe or a limit on file size is only an error. */
ssize_t sty_write_some(int descriptor, const char *bytes, size_t size);
/* Returns 0 or an errno value. */
int sty_write_all(int descriptor, const char *bytes, size_t size);
/* One read(2) of up to `size` bytes, appended to `into`. EFBIG once that is too large.
 * When memory runs out, the bytes are only counted in `dropped`, which starts at 0. So an endless
 * stream still meets the limit, and one that ends runs out of memory then. */
ssize_t sty_read_some(int descriptor, sty_ion *into, size_t size, size_t *dropped);

#endif
