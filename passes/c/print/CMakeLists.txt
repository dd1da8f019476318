suif_layer(c_print USES layer_passes)
