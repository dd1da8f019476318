/* The dialects that come with suif. */
#include <suif/c_classes.h>
#include <suif/program.h>

bool suif_register_ir(zot_context *context)
{
    return pyg_register(context) && zot_add_dialect(context, &suif_dialect) &&
           zot_add_dialect(context, &suif_c_dialect);
}
