suif_layer(analysis USES layer_passes)
