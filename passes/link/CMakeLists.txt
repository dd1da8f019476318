suif_layer(link USES layer_passes)
