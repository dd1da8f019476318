/* Where the analyses of a study keep their results. */
#ifndef PASSES_INTERNAL_MODEL_H
#define PASSES_INTERNAL_MODEL_H

#include_next <passes/model.h>

/* Memory that lasts as long as the study. */
sty_pool *suif_study_pool(suif_study *study);
/* A slot, at first NULL, for what an analysis named by `key` remembers about `subject`. */
void **suif_study_slot(suif_study *study, const void *key, const void *subject);

#endif
