suif_layer(fortran_read USES layer_passes)
