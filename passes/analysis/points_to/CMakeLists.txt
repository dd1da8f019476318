suif_layer(points_to USES layer_analysis)
