suif_layer(ranges USES layer_passes)
