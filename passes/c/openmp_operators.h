/* How C spells the operators of reductions, for its reader and its printer. The other words of a
 * directive are the names that the dialect gives them. */
#ifndef C_OPENMP_OPERATORS_H
#define C_OPENMP_OPERATORS_H

#include <suif/openmp.h>

/* NULL for one that C lacks. */
static inline const char *c_reduction_operator(suif_omp_clause_operator_kind kind)
{
    switch (kind) {
    case SUIF_OMP_CLAUSE_OPERATOR_ADD: return "+";
    case SUIF_OMP_CLAUSE_OPERATOR_SUBTRACT: return "-";
    case SUIF_OMP_CLAUSE_OPERATOR_MULTIPLY: return "*";
    case SUIF_OMP_CLAUSE_OPERATOR_AND: return "&";
    case SUIF_OMP_CLAUSE_OPERATOR_OR: return "|";
    case SUIF_OMP_CLAUSE_OPERATOR_XOR: return "^";
    case SUIF_OMP_CLAUSE_OPERATOR_LOGICAL_AND: return "&&";
    case SUIF_OMP_CLAUSE_OPERATOR_LOGICAL_OR: return "||";
    case SUIF_OMP_CLAUSE_OPERATOR_MINIMUM: return "min";
    case SUIF_OMP_CLAUSE_OPERATOR_MAXIMUM: return "max";
    default: return NULL;
    }
}

#endif
