suif_layer(normalize USES layer_passes)
