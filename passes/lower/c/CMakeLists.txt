suif_layer(lower_c USES layer_passes)
