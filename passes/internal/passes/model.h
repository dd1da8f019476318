/* What the analyses of a study share. */
#ifndef PASSES_INTERNAL_MODEL_H
#define PASSES_INTERNAL_MODEL_H

#include_next <passes/model.h>

/* Memory that lasts as long as the study. */
sty_pool *suif_study_pool(suif_study *study);
/* A slot, at first NULL, for what an analysis named by `key` remembers about `subject`. */
void **suif_study_slot(suif_study *study, const void *key, const void *subject);
/* As suif_varies_in, but for the loop's own counter. */
bool suif_varies_beside_counter(const suif_sym *sym, const suif_part *loop);

#endif
