/* Labels for the edges of a drawn control flow graph. */
#ifndef PASSES_FRAMEWORK_CHOICES_H
#define PASSES_FRAMEWORK_CHOICES_H

#include <passes/flow.h>

/* Appends, for each successor of the block, what leads there and a NUL. That may be users' text. */
void framework_name_choices(suif_run *run, const suif_block *block, sty_ion *names);
/* Whether its successors are for true and false. */
bool framework_is_two_way(const suif_block *block);

#endif
