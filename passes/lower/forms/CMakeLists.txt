suif_layer(lower_forms USES layer_passes)
