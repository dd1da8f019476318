suif_layer(fortran_modules USES layer_passes)
