suif_layer(sections USES layer_analysis)
