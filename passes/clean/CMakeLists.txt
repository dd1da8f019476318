suif_layer(clean USES layer_passes)
