suif_layer(pyg FOLDERS src USES layer_zot)
suif_generate(layer_pyg pyg/classes.h ${CMAKE_CURRENT_SOURCE_DIR}/pyg.yaml)
