suif_layer(html USES layer_passes)
suif_embed(layer_html page DIGESTS)
