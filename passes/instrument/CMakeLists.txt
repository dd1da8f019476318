suif_layer(instrument USES layer_passes)
