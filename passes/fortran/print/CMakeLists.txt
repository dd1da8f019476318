suif_layer(fortran_print USES layer_passes)
