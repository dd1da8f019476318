suif_layer(model USES layer_analysis)
