suif_layer(parallelize USES layer_analysis)
