suif_layer(fortran_pattern USES layer_passes)
