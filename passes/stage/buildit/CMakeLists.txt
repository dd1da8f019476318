suif_layer(buildit USES layer_passes)

# The back end carries the C++ that every generator starts with.
suif_embed(layer_buildit support)
