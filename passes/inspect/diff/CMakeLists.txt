suif_layer(diff USES layer_passes)
