suif_layer(cc USES layer_passes)
