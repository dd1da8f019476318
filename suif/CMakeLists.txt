suif_layer(suif FOLDERS src dialects USES layer_pyg m)
set(standard ${PROJECT_SOURCE_DIR}/pyg/pyg.yaml ${CMAKE_CURRENT_SOURCE_DIR}/suif.yaml)
suif_generate(layer_suif suif/classes.h ${standard})
suif_generate(layer_suif suif/c_classes.h ${standard} ${CMAKE_CURRENT_SOURCE_DIR}/dialects/c.yaml)
