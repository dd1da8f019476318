suif_layer(reorder USES layer_passes)
