/* try, catch and throw, as calls that C accepts and the pass raise-try recognizes. The markers have
 * no definitions, so a program that skipped the passes does not link. */
#ifndef TRY_H
#define TRY_H

#include <setjmp.h>

int try_marker(void);
int catch_marker(int variable);
void throw_marker(int value);

#define try if (try_marker())
#define catch(variable) else if (catch_marker(variable)) {} else
#define throw(value) throw_marker(value)

#endif
