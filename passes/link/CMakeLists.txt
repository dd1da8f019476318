suif_layer(link USES layer_fortran_modules)
